import type { EventData, LeaseAddress } from '#events';
import { fault, MalformedEvent, type Fault } from './breach.js';
import { nameOf, type Lease, type Model, type Task } from './model.js';
import { INTERPRETATION, isBlind, keysOf, type Answer } from './pages.js';
import { admissionFaults } from './serving.js';

function leave(lease: Lease, state: Lease['state']): void {
  lease.state = state;
  if (lease.person.holding === lease) {
    lease.person.holding = null;
  }
}

function answerIn({ answer }: { answer: unknown }, { page, pair, keys }: Task): Answer {
  const isWhole =
    typeof answer === 'object' &&
    answer !== null &&
    (page.adjudicatedBy !== undefined ||
      (keys ?? keysOf(page, pair.sampled)).every((key) => page.vote(answer, key) !== undefined));

  if (!isWhole) {
    throw new MalformedEvent(`Its answer does not fit the page ${page.name}.`);
  }
  if (pair.sampled.choices?.every(({ offered }) => offered !== page.vote(answer, 0))) {
    throw new MalformedEvent('Its answer is none of those that were offered.');
  }
  return answer;
}

/** Ends a lease without an answer. One that lapsed may still be put off or recused from. */
export function release(model: Model, data: LeaseAddress, state: Lease['state']): Fault[] {
  const lease = model.lease(data);
  if (['answered', 'retracted', 'recused'].includes(lease.state)) {
    throw new MalformedEvent(`It releases a lease that was already ${lease.state}.`);
  }

  leave(lease, state);
  model.openWork.notice(lease.task.pair);
  return [];
}

export function submit(model: Model, data: EventData['AnswerSubmitted']): Fault[] {
  const lease = model.lease(data);
  const faults = [...admissionFaults(lease.person, lease.task, 'answered')];

  lease.answer = answerIn(data, lease.task);
  lease.tasksAtAnswer = lease.task.pair.tasks.length;
  lease.person.answers.push(lease);
  leave(lease, 'answered');
  return faults;
}

function dependsOn(lease: Lease, task: Task): boolean {
  if (task.withdrawn) {
    return false;
  }
  if (task.adjudicates) {
    return task.adjudicates === lease;
  }

  const { page } = lease.task.adjudicates?.task ?? lease.task;
  return task.tiebreak && task.page === page && task.position >= lease.tasksAtAnswer;
}

function sawDatesSince(lease: Lease): boolean {
  const { answers, answersAtDates } = lease.person;
  return (answersAtDates.get(lease.task.pair.sampled.content) ?? 0) > answers.lastIndexOf(lease);
}

function whyNotAmendable(lease: Lease): string | undefined {
  const { person, task } = lease;
  const { pair } = task;

  if (lease.state !== 'answered') {
    return 'had no standing answer to it';
  }
  if (!person.active) {
    return 'was no active labeler';
  }
  if (person.answers.findLast((each) => each.state === 'answered') !== lease) {
    return 'had answered another task since';
  }
  if (pair.batch.status !== 'open') {
    return `the batch was ${pair.batch.status}`;
  }
  if (isBlind(task.page) && person.exposed.has(pair.sampled.conversation)) {
    return 'had seen its conversation since';
  }
  if (task.page.name === INTERPRETATION && sawDatesSince(lease)) {
    return 'had been shown its dates since';
  }

  const served = pair.tasks.find((each) => each.leases.length > 0 && dependsOn(lease, each));
  return served && `${nameOf(served)}, which depends on it, had been served`;
}

export function amend(model: Model, data: EventData['AnswerAmended']): Fault[] {
  const lease = model.lease(data);
  const reason = whyNotAmendable(lease);

  lease.answer = answerIn(data, lease.task);
  if (!reason) {
    return [];
  }
  return [fault('amendment', `${data.person} amended ${nameOf(lease.task)} but ${reason}.`)];
}

export function retract(model: Model, data: EventData['AnswerRetracted']): Fault[] {
  const lease = model.lease(data);
  if (lease.state !== 'answered') {
    return [fault('retraction', `${data.person} had no standing answer to ${nameOf(lease.task)}.`)];
  }

  leave(lease, 'retracted');
  model.openWork.notice(lease.task.pair);
  if (data.reason.trim() !== '') {
    return [];
  }
  return [fault('retraction', `An answer to ${nameOf(lease.task)} was retracted with no reason.`)];
}
