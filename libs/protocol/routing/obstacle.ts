import { exclusionFrom, EXCLUSIONS } from '../pairs/exclusion.js';
import { hasFreeSlot, unansweredSlots } from '../pairs/pair-record.js';
import { findIn } from '../workspace/collections.js';
import type { Pair, Person, Task, Workspace } from '../workspace/state.js';
import { Gate, reservationByPair } from './gate.js';
import { chooseTask } from './queue.js';

export const OBSTACLES = {
  ...EXCLUSIONS,
  not_a_labeler: 'is not a labeler',
  holds_it: 'holds this task now',
  withdrawn: 'cannot get it, since it was withdrawn',
  finished: 'cannot get it, since it has all its answers',
  batch_not_open: 'cannot get it, since its batch is not open',
  slots_taken: 'cannot get it while others hold its open slots',
  withheld: 'is reserved for unsettled blind work on a conversation that this task would expose',
  busy: 'holds another task now',
  behind_other_work: 'may get it, after other work that comes first',
} as const;

export type Obstacle = keyof typeof OBSTACLES;

function obstacleInTask({ record, pair }: Task): Obstacle | null {
  if (record.withdrawn) {
    return 'withdrawn';
  }
  if (unansweredSlots(record) === 0) {
    return 'finished';
  }
  if (pair.batch.status !== 'open') {
    return 'batch_not_open';
  }
  return hasFreeSlot(record) ? null : 'slots_taken';
}

/** Why asking now would not give this person this task, or null if it would. */
export function obstacleTo(state: Workspace, person: Person, task: Task): Obstacle | null {
  if (person.role !== 'labeler') {
    return 'not_a_labeler';
  }
  if (person.held?.task === task) {
    return 'holds_it';
  }
  const obstacle = exclusionFrom(person, task.pair.record, task.record) ?? obstacleInTask(task);
  if (obstacle) {
    return obstacle;
  }
  if (new Gate(state, person).withholds(task) !== undefined) {
    return 'withheld';
  }
  if (person.held) {
    return 'busy';
  }
  return chooseTask(state, person)?.task === task ? null : 'behind_other_work';
}

/** A pair for whose blind work the gate withholds this task from this person. */
export function reservingPair(state: Workspace, person: Person, task: Task): Pair | undefined {
  const gate = new Gate(state, person);
  const conversation = gate.withholds(task);
  if (conversation === undefined) {
    return undefined;
  }
  return findIn(
    state.unsettled.get(conversation),
    (pair) => reservationByPair(state, person, pair) === gate.reservation(conversation),
  );
}
