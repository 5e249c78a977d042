import type { EventOf, EventType, LabelingEvent, SampledPair } from '#events';
import { criterionNamed, judgmentOfPage, pageNamed } from '../criteria/index.js';
import { required } from '../refusal.js';

// The facts of one pair, as plain JSON. The command side, the projectors and the export all
// fold events into this one shape, so they cannot disagree about what happened.

export type AttemptStatus =
  'held' | 'answered' | 'expired' | 'deferred' | 'recused' | 'revoked' | 'retracted';

/** One person's dealings with one task. */
export interface Attempt {
  lease: string;
  person: string;
  status: AttemptStatus;
  served_at: string;
  answered_at?: string;
  answer?: unknown;
  /** What was answered before any amendment. */
  first_answer?: unknown;
  laters?: number;
  /** Why it was recused or retracted. */
  reason?: string;
}

export interface TaskRecord {
  page: string;
  slots: number;
  attempts: Attempt[];
  tiebreak?: boolean;
  keys?: number[];
  adjudicates?: string;
  withdrawn?: boolean;
  shortfall?: boolean;
}

export interface PairRecord extends SampledPair {
  tasks: TaskRecord[];
}

type TaskEventType = Extract<LabelingEvent, { data: { pair: number } }>['type'] & EventType;
export type TaskEvent = EventOf<TaskEventType>;

/** `push` would reserve room for 17 items, in each of a batch's hundreds of thousands of lists. */
export function withItem<Item>(list: Item[], item: Item): Item[] {
  return list.concat([item]);
}

export function isTaskEvent<Event extends LabelingEvent>(event: Event): event is Event & TaskEvent {
  return 'pair' in event.data;
}

export function newPairRecord(pair: SampledPair, responses: number): PairRecord {
  const tasks = criterionNamed(pair.criterion).judgments.map(({ page }) => ({
    page: page.kind,
    slots: pair.responses ?? responses,
    attempts: [],
  }));
  // A literal that starts with a spread would give each record a hidden class of its own in V8.
  return { tasks, ...pair };
}

export function taskAt(pair: PairRecord, position: number): TaskRecord {
  return required(pair.tasks[position], 'the task that an event names');
}

export function attemptBy(task: TaskRecord, person: string): Attempt | undefined {
  return task.attempts.find((attempt) => attempt.person === person);
}

export function attemptWithLease(pair: PairRecord, lease: string): Attempt | undefined {
  for (const { attempts } of pair.tasks) {
    const attempt = attempts.find((each) => each.lease === lease);
    if (attempt) {
      return attempt;
    }
  }
  return undefined;
}

function countAttempts(task: TaskRecord, status: AttemptStatus): number {
  let count = 0;
  for (const attempt of task.attempts) {
    count += attempt.status === status ? 1 : 0;
  }
  return count;
}

/** The answers that a task still needs, whether or not somebody is working on them. */
export function unansweredSlots(task: TaskRecord): number {
  return task.withdrawn ? 0 : task.slots - countAttempts(task, 'answered');
}

export function heldSlots(task: TaskRecord): number {
  return countAttempts(task, 'held');
}

export function hasFreeSlot(task: TaskRecord): boolean {
  return unansweredSlots(task) > heldSlots(task);
}

/** The claims or comparisons that a task covers. A judgment with one value has the one key 0. */
export function keysOf(pair: SampledPair, task: Pick<TaskRecord, 'page' | 'keys'>): number[] {
  return task.keys ?? (judgmentOfPage(task.page).keyed ? [...pair.judged.keys()] : [0]);
}

export function exposedBy(pair: SampledPair, task: TaskRecord): string[] {
  return pageNamed(task.page).exposes?.(pair, keysOf(pair, task)) ?? [];
}

export function setShortfall(pair: PairRecord, position: number, open: boolean): void {
  taskAt(pair, position).shortfall = open || undefined;
}

export function evolvePair(pair: PairRecord, event: TaskEvent, at: string): void {
  if (event.type === 'TaskCreated') {
    const { page, tiebreak, keys, adjudicates } = event.data;
    pair.tasks = withItem(pair.tasks, {
      page: pageNamed(page).kind,
      slots: 1,
      attempts: [],
      tiebreak: tiebreak || undefined,
      keys: keys ?? undefined,
      adjudicates: adjudicates ?? undefined,
    });
    return;
  }

  const task = taskAt(pair, event.data.task);
  if (event.type === 'TaskWithdrawn') {
    task.withdrawn = true;
    return;
  }

  const { person, lease } = event.data;
  const attempt = attemptBy(task, person);
  if (!attempt && event.type === 'TaskServed') {
    task.attempts = withItem(task.attempts, {
      lease,
      person,
      status: 'held',
      served_at: at,
      // Fields that are named now take less memory than those added later.
      answered_at: undefined,
      answer: undefined,
    });
  } else {
    evolveAttempt(required(attempt, 'the lease that an event names'), event, at);
  }
}

function evolveAttempt(
  attempt: Attempt,
  event: Extract<TaskEvent, { data: { lease: string } }>,
  at: string,
): void {
  switch (event.type) {
    case 'TaskServed':
      attempt.status = 'held';
      attempt.served_at = at;
      break;
    case 'LeaseExpired':
      attempt.status = 'expired';
      break;
    case 'LeaseRevoked':
      attempt.status = 'revoked';
      break;
    case 'TaskDeferred':
      attempt.status = 'deferred';
      attempt.laters = (attempt.laters ?? 0) + 1;
      break;
    case 'LabelerRecused':
      attempt.status = 'recused';
      attempt.reason = event.data.reason;
      break;
    case 'AnswerSubmitted':
      attempt.status = 'answered';
      attempt.answered_at = at;
      attempt.answer = event.data.answer;
      break;
    case 'AnswerAmended':
      attempt.first_answer ??= attempt.answer;
      attempt.answer = event.data.answer;
      break;
    case 'AnswerRetracted':
      attempt.status = 'retracted';
      attempt.reason = event.data.reason;
      break;
  }
}
