import type { BulkReference, Role, RuleSet } from '#events';
import type { Page } from '../criteria/index.js';
import type { Attempt, PairRecord, TaskRecord } from '../pairs/pair-record.js';
import type { PairResolution } from '../pairs/resolution.js';
import { notFound } from '../refusal.js';

// The command side's memory: the facts, and the indexes that let a request avoid any scan.
// All of it follows from the labeling stream and the samples it names, and it holds no conversation.

export interface Person {
  id: string;
  name: string;
  role: Role;
  active: boolean;
  away: boolean;
  exposures: Set<string>;
  held: Lease | null;
  latestAnswer: Lease | null;
  /** Whether a page served since then has given that answer away. */
  latestAnswerGivenAway: boolean;
  /** Tasks put off until later, the longest put off first. */
  deferred: Set<Task>;
  lastActedAt: string;
}

export interface Lease {
  task: Task;
  attempt: Attempt;
}

export interface Task {
  pair: Pair;
  position: number;
  record: TaskRecord;
  page: Page;
  /** Its place in creation order, across all batches. */
  order: number;
  /** Follows the record. Every labeler passes over every full task, and this is quicker to ask. */
  hasFreeSlot: boolean;
  exposes: string[];
}

export interface Pair {
  batch: Batch;
  position: number;
  record: PairRecord;
  tasks: Task[];
  /** Derived by `refresh`. */
  resolution: PairResolution | null;
}

export type BatchStatus = 'open' | 'complete' | 'closed';

export interface Batch {
  id: string;
  dataset: string;
  responses: number;
  pilot: string[] | null;
  status: BatchStatus;
  pairs: Pair[];
  /** By rank: tasks in creation order, ranked as for somebody who has seen nothing. */
  lanes: Map<number, Task[]>;
  /** By conversation: the tasks that expose it. */
  revealing: Map<string, Task[]>;
  /** By conclusion content: the tasks that another page of that conclusion must not precede. */
  leading: Map<string, Task[]>;
  unresolved: Set<Pair>;
  withShortfall: Set<Pair>;
  diagnosticTiebreaks: Set<Task>;
  /** The diagnostic tiebreak that last kept the batch from completing. */
  awaited: Task | null;
}

export interface Dataset {
  id: string;
  conversations: number;
  conclusions: number;
  records: BulkReference;
}

/** Hears of whatever could make a task servable that was passed over before. */
export interface QueueListener {
  taskOffered(task: Task): void;
  exposed(conversation: string): void;
  conversationChanged(conversation: string): void;
  outlookChanged(): void;
}

export interface Workspace {
  /** Null until the first batch or rule change records them. */
  rules: RuleSet | null;
  people: Map<string, Person>;
  activeLabelers: Set<Person>;
  datasets: Map<string, Dataset>;
  /** The sets of judge labels that have been stored. */
  scorings: Set<string>;
  batches: Map<string, Batch>;
  openBatches: Set<Batch>;
  tasks: Task[];
  leases: Map<string, Lease>;
  /** By conversation. */
  exposedPeople: Map<string, Set<Person>>;
  /** By conversation: the pairs of open batches whose blind work is not settled. */
  unsettled: Map<string, Set<Pair>>;
  /** Pairs whose resolution and indexes lag behind their facts. */
  stale: Set<Pair>;
  /** Pairs that may need a task created or withdrawn, or a shortfall opened or cleared. */
  unreviewed: Set<Pair>;
  /** Caches: dropping them changes no decision. */
  queues: Map<Person, QueueListener>;
  /** By conversation: the queues that withhold a task because of it. */
  watchers: Map<string, Set<QueueListener>>;
}

export function emptyWorkspace(): Workspace {
  return {
    rules: null,
    people: new Map(),
    activeLabelers: new Set(),
    datasets: new Map(),
    scorings: new Set(),
    batches: new Map(),
    openBatches: new Set(),
    tasks: [],
    leases: new Map(),
    exposedPeople: new Map(),
    unsettled: new Map(),
    stale: new Set(),
    unreviewed: new Set(),
    queues: new Map(),
    watchers: new Map(),
  };
}

function found<Thing>(things: Map<string, Thing>, name: string, id: string): Thing {
  const thing = things.get(id);
  if (!thing) {
    throw notFound(name, id);
  }
  return thing;
}

export function personIn(state: Workspace, id: string): Person {
  return found(state.people, 'person', id);
}

export function batchIn(state: Workspace, id: string): Batch {
  return found(state.batches, 'batch', id);
}

export function datasetIn(state: Workspace, id: string): Dataset {
  return found(state.datasets, 'dataset', id);
}

/** Somebody else's lease does not exist, as far as a labeler can tell. */
export function leaseOf(state: Workspace, person: string, id: string): Lease {
  const lease = state.leases.get(id);
  if (lease?.attempt.person !== person) {
    throw notFound('lease', id);
  }
  return lease;
}

export function isPresent(person: Person): boolean {
  return person.active && !person.away;
}
