import { isDeepStrictEqual } from 'node:util';
import type { LabelingEvent } from '#events';
import { isBlind } from '../criteria/index.js';
import { checkedAnswer, dependentTasks } from '../pairs/answers.js';
import { conflict, notFound, type Refusal } from '../refusal.js';
import { leaseAddress } from '../workspace/addresses.js';
import { batchIn, type Lease, type Person, type Workspace } from '../workspace/state.js';
import type { CommandData } from './command.js';

/** Why the person may not amend this answer, or null if they may. */
export function amendmentRefusal(person: Person, lease: Lease): Refusal | null {
  const { task, attempt } = lease;
  const { record: pair, batch } = task.pair;

  if (attempt.status !== 'answered' || task.record.withdrawn) {
    return conflict('not_answered', 'This lease has no standing answer to amend.');
  }
  if (person.latestAnswer !== lease) {
    return conflict('not_latest_answer', 'Only your latest answer can be amended.');
  }
  if (batch.status !== 'open') {
    return conflict('batch_not_open', `This task's batch is ${batch.status}.`);
  }
  const isExposed = isBlind(task.page) && person.exposures.has(pair.conversation);
  if (isExposed || person.latestAnswerGivenAway) {
    return conflict('no_longer_blind', 'This blind answer can no longer be amended.');
  }
  if (
    dependentTasks(pair, task.record, attempt.lease).some(({ attempts }) => attempts.length > 0)
  ) {
    // To name the task that was served would tell the labeler of a tie.
    return conflict('answer_in_use', 'This answer can no longer be amended.');
  }
  return null;
}

export function amendAnswer(person: Person, lease: Lease, given: unknown): LabelingEvent[] {
  const { task, attempt } = lease;
  const answer = checkedAnswer(task.pair.record, task.record, given);
  if (attempt.status === 'answered' && isDeepStrictEqual(answer, attempt.answer)) {
    return [];
  }
  const refusal = amendmentRefusal(person, lease);
  if (refusal) {
    throw refusal;
  }
  return [{ type: 'AnswerAmended', data: { ...leaseAddress(lease), answer } }];
}

function retractions(leases: Lease[], reason: string): LabelingEvent[] {
  const standing = leases.filter(({ attempt }) => attempt.status === 'answered');
  const batches = new Set(standing.map(({ task }) => task.pair.batch));
  return [
    ...[...batches]
      .filter(({ status }) => status === 'complete')
      .map(({ id }): LabelingEvent => ({ type: 'BatchReopened', data: { batch: id } })),
    ...standing.map((lease): LabelingEvent => ({
      type: 'AnswerRetracted',
      data: { ...leaseAddress(lease), reason },
    })),
  ];
}

export function retractAnswer(
  state: Workspace,
  command: CommandData['RetractAnswer'],
): LabelingEvent[] {
  const lease = state.leases.get(command.lease);
  if (!lease) {
    throw notFound('lease', command.lease);
  }
  if (lease.attempt.answer === undefined) {
    throw conflict('not_answered', 'This lease has no answer to retract.');
  }
  return retractions([lease], command.reason);
}

export function retractAnswersOf(
  state: Workspace,
  person: Person,
  command: CommandData['RetractAnswersOf'],
): LabelingEvent[] {
  const batch = command.batch === null ? null : batchIn(state, command.batch);
  const leases = [...state.leases.values()].filter(
    ({ task, attempt }) => attempt.person === person.id && (!batch || task.pair.batch === batch),
  );
  return retractions(leases, command.reason);
}
