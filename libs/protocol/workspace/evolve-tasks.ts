import { pageNamed, PAGES } from '../criteria/index.js';
import {
  attemptBy,
  evolvePair,
  exposedBy,
  hasFreeSlot,
  type TaskEvent,
  unansweredSlots,
  withItem,
} from '../pairs/pair-record.js';
import { required } from '../refusal.js';
import { rankOf } from '../routing/rank.js';
import { pairAt } from './addresses.js';
import { pushTo } from './collections.js';
import { announceOutlook, expose } from './evolve-people.js';
import { type Lease, type Pair, personIn, type Task, type Workspace } from './state.js';

const LEADING_PAGES = new Set(PAGES.map(({ after }) => after));

/** Gives each task that the pair's record has gained its place in the indexes. */
export function indexNewTasks(state: Workspace, pair: Pair): void {
  for (const record of pair.record.tasks.slice(pair.tasks.length)) {
    const task: Task = {
      pair,
      position: pair.tasks.length,
      record,
      page: pageNamed(record.page),
      order: state.tasks.length,
      hasFreeSlot: hasFreeSlot(record),
      exposes: exposedBy(pair.record, record),
    };
    pair.tasks = withItem(pair.tasks, task);
    state.tasks.push(task);
    pushTo(pair.batch.lanes, rankOf(task), task);
    for (const conversation of task.exposes) {
      pushTo(pair.batch.revealing, conversation, task);
    }
    if (LEADING_PAGES.has(record.page)) {
      pushTo(pair.batch.leading, pair.record.content, task);
    }
  }
}

/** Its lane brings a new task to everybody, but it ranks higher for those who have seen its source. */
function offerToExposed(state: Workspace, task: Task): void {
  if (state.queues.size === 0) {
    return;
  }
  for (const conversation of task.exposes) {
    for (const person of state.exposedPeople.get(conversation) ?? []) {
      state.queues.get(person)?.taskOffered(task);
    }
  }
}

function offerToAll(state: Workspace, task: Task): void {
  for (const queue of state.queues.values()) {
    queue.taskOffered(task);
  }
}

function forgetDeferralsOnceDone(state: Workspace, task: Task): void {
  if (unansweredSlots(task.record) === 0) {
    for (const { person } of task.record.attempts) {
      personIn(state, person).deferred.delete(task);
    }
  }
}

function leaseFor(state: Workspace, task: Task, person: string, id: string): Lease {
  let lease = state.leases.get(id);
  if (!lease) {
    lease = { task, attempt: required(attemptBy(task.record, person), 'an attempt') };
    // The roster's own string, in place of an equal one for each event.
    lease.attempt.person = person;
    state.leases.set(id, lease);
  }
  return lease;
}

function givesAway(served: Task, answered: Task | undefined): boolean {
  return (
    answered !== undefined &&
    served.page.after === answered.page.kind &&
    served.pair.record.content === answered.pair.record.content
  );
}

function evolveLease(
  state: Workspace,
  task: Task,
  event: Extract<TaskEvent, { data: { lease: string } }>,
  at: string,
): void {
  const person = personIn(state, event.data.person);
  const lease = leaseFor(state, task, person.id, event.data.lease);
  person.deferred.delete(task);
  if (person.held === lease) {
    person.held = null;
  }

  switch (event.type) {
    case 'TaskServed':
      person.held = lease;
      person.latestAnswerGivenAway ||= givesAway(task, person.latestAnswer?.task);
      person.lastActedAt = at;
      return expose(state, person, event.data.exposes);
    case 'AnswerSubmitted':
      person.latestAnswer = lease;
      person.latestAnswerGivenAway = false;
      person.lastActedAt = at;
      return forgetDeferralsOnceDone(state, task);
    case 'AnswerAmended':
      return announceOutlook(state);
    case 'AnswerRetracted':
      announceOutlook(state);
      return offerToAll(state, task);
    case 'TaskDeferred':
      person.deferred.add(task);
      forgetDeferralsOnceDone(state, task);
      return offerToAll(state, task);
    case 'LabelerRecused':
    case 'LeaseExpired':
    case 'LeaseRevoked':
      return offerToAll(state, task);
  }
}

export function evolveTask(state: Workspace, event: TaskEvent, at: string): void {
  const pair = pairAt(state, event.data);
  evolvePair(pair.record, event, at);
  state.stale.add(pair);
  if (event.type === 'TaskCreated') {
    indexNewTasks(state, pair);
  }

  const task = required(pair.tasks[event.data.task], 'the task that an event names');
  task.hasFreeSlot = hasFreeSlot(task.record);
  switch (event.type) {
    case 'TaskCreated':
      return offerToExposed(state, task);
    case 'TaskWithdrawn':
      return forgetDeferralsOnceDone(state, task);
    default:
      return evolveLease(state, task, event, at);
  }
}
