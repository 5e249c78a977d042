import type { EventData, TaskAddress } from '#events';
import { fault, MalformedEvent, type Fault } from './breach.js';
import { known, nameOf, type Lease, type Model, type Pair, type Task } from './model.js';
import { pagesOf, type Page } from './pages.js';
import { openSlots } from './slots.js';
import { adjudicationOf, keysToBreak, tally, toAdjudicate } from './votes.js';

export function newTask(pair: Pair, page: Page, position: number, slots: number): Task {
  return {
    pair,
    page,
    position,
    slots,
    tiebreak: false,
    keys: null,
    adjudicates: null,
    leases: [],
    withdrawn: false,
    shortfall: false,
  };
}

export function openTiebreaks(pair: Pair, page: Page): Task[] {
  return pair.tasks.filter((task) => task.page === page && task.tiebreak && openSlots(task) > 0);
}

function whyNoTiebreak(task: Task): string | undefined {
  const { pair, page } = task;
  const tied = keysToBreak(pair, page);

  if (!task.tiebreak) {
    return 'it was neither a tiebreak nor an adjudication';
  }
  if (tied.length === 0) {
    return 'no tie was ready to be broken';
  }
  if (openTiebreaks(pair, page).some((other) => other !== task)) {
    return 'another one was open';
  }
  if (page.keyed && String(task.keys) !== String(tied)) {
    return `the tied keys were ${String(tied)}`;
  }
  if (tally(pair, page).awaited !== task) {
    return 'the tie did not wait for it';
  }
  return undefined;
}

function whyNoAdjudication(task: Task): string | undefined {
  const response = task.adjudicates;

  if (
    response?.task.page.adjudicatedBy !== task.page.name ||
    !toAdjudicate(task.pair, response.task.page).includes(response)
  ) {
    return 'no response that counts needed it';
  }
  if (adjudicationOf(response) !== task) {
    return 'the response already had one';
  }
  if (task.tiebreak !== response.task.tiebreak) {
    return 'its tiebreak flag was not the response’s';
  }
  return undefined;
}

/** Why a generated task has no right to be open, if it has none. */
export function whyUnneeded(task: Task): string | undefined {
  return task.page.role === 'adjudication' ? whyNoAdjudication(task) : whyNoTiebreak(task);
}

export function createTask(model: Model, data: EventData['TaskCreated']): Fault[] {
  const pair = model.pair(data);
  if (data.task !== pair.tasks.length) {
    throw new MalformedEvent('Its task is out of sequence.');
  }

  const page = pagesOf(pair.sampled.criterion).find(({ name }) => name === data.page);
  const task = newTask(pair, known(page, 'a page'), data.task, 1);
  task.tiebreak = data.tiebreak;
  task.keys = data.keys;
  if (data.adjudicates !== null) {
    const isResponse = ({ id }: Lease) => id === data.adjudicates;
    const response = pair.tasks
      .find(({ leases }) => leases.some(isResponse))
      ?.leases.find(isResponse);
    task.adjudicates = known(response, 'a response');
  }

  pair.tasks.push(task);
  const reason = whyUnneeded(task);
  if (task.page.role !== 'adjudication') {
    model.openWork.notice(pair);
  }

  if (!reason) {
    return [];
  }
  const rule = task.page.role === 'adjudication' ? 'adjudication' : 'tiebreak';
  return [fault(rule, `${nameOf(task)} was created although ${reason}.`)];
}

export function withdrawTask(model: Model, data: TaskAddress): Fault[] {
  const task = model.task(data);
  const isInitial = !task.tiebreak && !task.adjudicates;
  const holdsVote = !task.adjudicates && openSlots(task) === 0;
  const isNeeded = isInitial || holdsVote || !whyUnneeded(task);

  task.withdrawn = true;
  return isNeeded ? [fault('withdrawal', `${nameOf(task)} was withdrawn while needed.`)] : [];
}
