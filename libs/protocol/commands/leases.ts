import { isDeepStrictEqual } from 'node:util';
import type { LabelingEvent } from '#events';
import { checkedAnswer } from '../pairs/answers.js';
import { exclusionFrom, EXCLUSIONS } from '../pairs/exclusion.js';
import { attemptBy, hasFreeSlot } from '../pairs/pair-record.js';
import { conflict } from '../refusal.js';
import { chooseTask, ROUTER_VERSION } from '../routing/queue.js';
import { leaseAddress, taskAddress } from '../workspace/addresses.js';
import type { Lease, Person, Task, Workspace } from '../workspace/state.js';

export function serveNext(state: Workspace, person: Person, newLease: string): LabelingEvent[] {
  const choice = person.held ? undefined : chooseTask(state, person);
  if (!choice) {
    return [];
  }
  const { task, ground } = choice;
  const data = Object.assign(taskAddress(task), {
    person: person.id,
    lease: attemptBy(task.record, person.id)?.lease ?? newLease,
    page: task.page.kind,
    exposes: task.exposes,
    ground,
    router: ROUTER_VERSION,
  });
  return [{ type: 'TaskServed', data }];
}

export function checkBatchOpen({ pair }: Task): void {
  if (pair.batch.status !== 'open') {
    throw conflict('batch_not_open', `This task's batch is ${pair.batch.status}.`);
  }
}

/** A lease that lapsed or was put off is still its owner's to answer, put off or recuse. */
function checkUndecided({ task, attempt }: Lease): void {
  checkBatchOpen(task);
  if (attempt.answer !== undefined) {
    throw conflict('already_answered', 'This task has been answered.');
  }
  if (attempt.status === 'recused' || attempt.status === 'revoked') {
    throw conflict(`lease_${attempt.status}`, `This lease was ${attempt.status}.`);
  }
  if (task.record.withdrawn) {
    throw conflict('task_withdrawn', 'This task is no longer needed.');
  }
}

function checkLateAnswer(person: Person, task: Task): void {
  if (!hasFreeSlot(task.record)) {
    throw conflict('slot_taken', 'The lease ended, and somebody else has taken the task since.');
  }
  const exclusion = exclusionFrom(person, task.pair.record, task.record);
  if (exclusion) {
    throw conflict(
      'no_longer_eligible',
      `The lease ended, and its owner ${EXCLUSIONS[exclusion]}.`,
    );
  }
}

export function submitAnswer(person: Person, lease: Lease, given: unknown): LabelingEvent[] {
  const { task, attempt } = lease;
  const answer = checkedAnswer(task.pair.record, task.record, given);

  if (attempt.answer !== undefined) {
    if (isDeepStrictEqual(answer, attempt.first_answer ?? attempt.answer)) {
      return [];
    }
    throw conflict(
      'already_answered',
      'This task has a different answer already. Amend it instead.',
    );
  }
  checkUndecided(lease);
  if (attempt.status !== 'held') {
    checkLateAnswer(person, task);
  }
  return [{ type: 'AnswerSubmitted', data: Object.assign(leaseAddress(lease), { answer }) }];
}

export function deferTask(lease: Lease): LabelingEvent[] {
  if (lease.attempt.status === 'deferred') {
    return [];
  }
  checkUndecided(lease);
  return [{ type: 'TaskDeferred', data: leaseAddress(lease) }];
}

/** Whether recusing from the one task bars a person from the other too. */
function isSamePage(task: Task, other: Task): boolean {
  return (
    task.pair === other.pair && task.page === other.page && task.record.adjudicates === undefined
  );
}

export function recuse({ held }: Person, lease: Lease, reason: string): LabelingEvent[] {
  if (lease.attempt.status === 'recused') {
    return [];
  }
  checkUndecided(lease);

  // Through a lapsed lease, somebody can recuse from a page whose tiebreak they hold by now.
  const ended =
    held && held !== lease && isSamePage(lease.task, held.task) ? [held, lease] : [lease];
  return ended.map((each) => ({ type: 'LabelerRecused', data: { ...leaseAddress(each), reason } }));
}
