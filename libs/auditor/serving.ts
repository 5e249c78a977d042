import type { EventData } from '#events';
import { fault, type Fault } from './breach.js';
import { bar, BARS } from './eligibility.js';
import { nameOf, type Model, type Person, type Task } from './model.js';
import { isOpenTo } from './open-work.js';
import { ANCHOR, INTERPRETATION, shownBy } from './pages.js';
import { isStuck, pairsReserving } from './reservations.js';
import { freeSlots } from './slots.js';

/** The rules that hold both when a task is served and when it is answered. */
export function* admissionFaults(person: Person, task: Task, act: string): Generator<Fault> {
  const breach = (rule: Fault['rule'], reason: string) =>
    fault(rule, `${person.id} ${act} ${nameOf(task)} but ${reason}.`);

  const { status } = task.pair.batch;
  if (status !== 'open') {
    yield breach('open_batch', `the batch was ${status}`);
  }
  if (!person.active || !person.labeler) {
    yield breach('active_labeler', 'was no active labeler');
  }

  const barred = bar(person, task);
  if (barred) {
    yield breach(barred, BARS[barred]);
  }

  if (task.withdrawn) {
    yield breach('withdrawal', 'the task had been withdrawn');
  } else if (freeSlots(task) < (person.holding?.task === task ? 0 : 1)) {
    yield breach('response_count', `its ${task.slots} slot(s) were answered or held by others`);
  }
}

function* orderFaults(model: Model, person: Person, task: Task): Generator<Fault> {
  const earlier = model.openWork.before(task.page.group, person) ?? interpretationBefore(task);

  if (earlier && isOpenTo(earlier, person)) {
    yield fault(
      'serving_order',
      `${person.id} was served ${nameOf(task)} while ${nameOf(earlier)} was open to them.`,
    );
  }
}

function interpretationBefore({ page, pair }: Task): Task | undefined {
  if (page.name !== ANCHOR) {
    return undefined;
  }
  return pair.interpretation?.tasks.find(
    (task) => task.page.name === INTERPRETATION && freeSlots(task) > 0,
  );
}

function* gateFaults(model: Model, person: Person, task: Task, shown: string[]): Generator<Fault> {
  if (shown.every((conversation) => person.exposed.has(conversation))) {
    return;
  }

  const reserving = shown
    .filter((conversation) => !person.exposed.has(conversation))
    .flatMap((conversation) => pairsReserving(model, person, conversation));
  const pair = reserving.find((each) => !task.adjudicates || !isStuck(model, each));

  if (pair) {
    yield fault(
      'gate',
      `${person.id} was served ${nameOf(task)} while still needed blind for pair ` +
        `${pair.position} of batch ${pair.batch.id}.`,
    );
  }
}

function* recordFaults(data: EventData['TaskServed'], task: Task, shown: string[]) {
  const recorded = new Set(data.exposes);
  if (recorded.size !== new Set(shown).size || !shown.every((each) => recorded.has(each))) {
    yield fault(
      'exposure_recorded',
      `The exposure recorded for ${nameOf(task)} is not what that page shows.`,
    );
  }

  if (data.page !== task.page.name) {
    yield fault('well_formed', `It calls ${nameOf(task)} a ${data.page} task.`);
  }
}

export function serve(model: Model, data: EventData['TaskServed']): Fault[] {
  const person = model.person(data.person);
  const task = model.task(data);
  const shown = shownBy(task.page, task.pair.sampled, task.keys);

  const faults = [
    ...recordFaults(data, task, shown),
    ...admissionFaults(person, task, 'was served'),
    ...orderFaults(model, person, task),
    ...gateFaults(model, person, task, shown),
  ];
  if (person.away) {
    faults.push(fault('active_labeler', `${person.id} was served while away.`));
  }
  if (person.holding) {
    faults.push(fault('one_lease', `${person.id} still held ${nameOf(person.holding.task)}.`));
  }

  let lease = task.leases.find((each) => each.person === person);
  if (!lease) {
    lease = { id: data.lease, person, task, state: 'held', answer: {}, tasksAtAnswer: 0 };
    task.leases.push(lease);
  }
  if (lease.id !== data.lease) {
    faults.push(fault('one_lease', `${person.id} got a second lease id for ${nameOf(task)}.`));
  }

  lease.id = data.lease;
  lease.state = 'held';
  person.holding = lease;
  if (task.page.name === ANCHOR) {
    person.answersAtDates.set(task.pair.sampled.content, person.answers.length);
  }
  for (const conversation of shown) {
    person.exposed.add(conversation);
  }
  return faults;
}
