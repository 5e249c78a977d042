import type { Scoring } from './judge-labels.js';
import type { RuleSet } from './rule-set.js';

export const ROLES = ['operator', 'labeler', 'auditor'] as const;
export type Role = (typeof ROLES)[number];

/** A stream of bulk data. It counts once an event names it with its digest. */
export interface BulkReference {
  stream: string;
  digest: string;
  lines: number;
}

/** A pair is its position in the batch's sample, and a task its position in the pair. */
export interface TaskPosition {
  pair: number;
  task: number;
}

export interface TaskAddress extends TaskPosition {
  batch: string;
}

/** A person has one lease id for a task, however often it is served to them. */
export interface LeaseAddress extends TaskAddress {
  person: string;
  lease: string;
}

/** What put this task first for this person, within its serving group. */
export type ServingGround = 'queue_order' | 'before_its_sibling' | 'escape' | 'deferred';

export interface EventData {
  PersonAdded: { person: string; name: string; role: Role };
  PersonDeactivated: { person: string };
  PersonReactivated: { person: string };
  PersonWentAway: { person: string; cause: 'silent' | 'operator' };
  PersonReturned: { person: string };
  ExposureDeclared: { person: string; conversations: string[] };

  DatasetImported: {
    dataset: string;
    name: string;
    conversations: number;
    conclusions: number;
    records: BulkReference;
    /** Given where the records are the sampled runs of this rubric, which serve only its batch. */
    rubric?: string;
  };
  JudgeLabelsStored: Scoring & { labels: BulkReference };
  RulesChanged: { rules: RuleSet };

  /** Creates the initial tasks of every pair in the sample. */
  BatchCreated: {
    batch: string;
    dataset: string;
    name: string | null;
    responses: number;
    sample: BulkReference;
    population: BulkReference;
  };
  BatchCompleted: { batch: string };
  BatchReopened: { batch: string };
  BatchClosed: { batch: string };

  TaskCreated: TaskAddress & {
    page: string;
    /** True for a tiebreak and for the adjudication of one. */
    tiebreak: boolean;
    /** The claims or comparisons that a tiebreak covers. */
    keys: number[] | null;
    /** The lease whose answer is to be adjudicated. */
    adjudicates: string | null;
  };
  TaskWithdrawn: TaskAddress;
  ShortfallsOpened: { batch: string; tasks: TaskPosition[] };
  ShortfallsCleared: { batch: string; tasks: TaskPosition[] };

  /** The routing decision, the lease and the exposure are one event, so none is stored alone. */
  TaskServed: LeaseAddress & {
    page: string;
    exposes: string[];
    ground: ServingGround;
    router: number;
  };
  LeaseExpired: LeaseAddress & { cause: 'idle' | 'away' };
  LeaseRevoked: LeaseAddress & { cause: 'deactivated' | 'exposed' | 'withdrawn' | 'closed' };
  TaskDeferred: LeaseAddress;
  LabelerRecused: LeaseAddress & { reason: string };

  AnswerSubmitted: LeaseAddress & { answer: unknown };
  AnswerAmended: LeaseAddress & { answer: unknown };
  AnswerRetracted: LeaseAddress & { reason: string };
}

export type EventType = keyof EventData;

export type EventOf<Type extends EventType> = {
  [Each in Type]: { type: Each; data: EventData[Each] };
}[Type];

export type LabelingEvent = EventOf<EventType>;

export const LABELING_STREAM = 'labeling';
