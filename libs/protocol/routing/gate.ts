import { type Judgment, judgmentOfPage } from '../criteria/index.js';
import { exclusionFromPage } from '../pairs/exclusion.js';
import { heldSlots, unansweredSlots } from '../pairs/pair-record.js';
import { findIn } from '../workspace/collections.js';
import { isUnsettledBlindWork, resolutionOf } from '../workspace/refresh.js';
import {
  isPresent,
  type Pair,
  type Person,
  type Task,
  type Workspace,
} from '../workspace/state.js';
import { isAllowed } from './availability.js';

// Settle before revealing. A tie shows only after adjudication, so whoever could still break it
// is kept from the conversation until the blind work on it has settled.

/** `stuck`: reserved only for work that cannot move until somebody new is exposed. */
export type Reservation = 'free' | 'stuck' | 'reserved';

export function unfinishedTasks(pair: Pair, judgment: Judgment): Task[] {
  return pair.tasks.filter(
    ({ record }) => unansweredSlots(record) > 0 && judgmentOfPage(record.page) === judgment,
  );
}

function isAdjudication({ record }: Task): boolean {
  return record.adjudicates !== undefined;
}

function waitsForNewExposure(state: Workspace, task: Task): boolean {
  if (!isAdjudication(task) || heldSlots(task.record) > 0) {
    return false;
  }
  const exposed = state.exposedPeople.get(task.pair.record.conversation);
  return !findIn(exposed, (person) => isPresent(person) && isAllowed(person, task));
}

export function reservationByPair(state: Workspace, person: Person, pair: Pair): Reservation {
  const work = resolutionOf(pair).judgments.find(isUnsettledBlindWork);
  if (!work || exclusionFromPage(person, pair.record, work.judgment.page)) {
    return 'free';
  }
  const awaited = unfinishedTasks(pair, work.judgment);
  if (awaited.some((task) => isAdjudication(task) && task.record.shortfall)) {
    return 'free';
  }
  return awaited.every((task) => waitsForNewExposure(state, task)) ? 'stuck' : 'reserved';
}

export function reservationOn(state: Workspace, person: Person, conversation: string): Reservation {
  let reservation: Reservation = 'free';
  if (person.exposures.has(conversation)) {
    return reservation;
  }
  for (const pair of state.unsettled.get(conversation) ?? []) {
    const byPair = reservationByPair(state, person, pair);
    if (byPair === 'reserved') {
      return byPair;
    }
    if (byPair === 'stuck') {
      reservation = byPair;
    }
  }
  return reservation;
}

/** The gate as it stands for one person at one moment. */
export class Gate {
  private readonly reservations = new Map<string, Reservation>();

  constructor(
    private readonly state: Workspace,
    private readonly person: Person,
  ) {}

  reservation(conversation: string): Reservation {
    let reservation = this.reservations.get(conversation);
    if (!reservation) {
      reservation = reservationOn(this.state, this.person, conversation);
      this.reservations.set(conversation, reservation);
    }
    return reservation;
  }

  /** The conversation for which the task is withheld, if any. An adjudication escapes stuck work. */
  withholds(task: Task): string | undefined {
    return task.exposes.find((conversation) => {
      const reservation = this.reservation(conversation);
      return reservation === 'reserved' || (reservation === 'stuck' && !isAdjudication(task));
    });
  }

  isEscape(task: Task): boolean {
    return task.exposes.some((conversation) => this.reservation(conversation) === 'stuck');
  }
}
