import type { LeaseAddress, SampledPair, TaskAddress } from '#events';
import { MalformedEvent } from './breach.js';
import { OpenWork } from './open-work.js';
import type { Answer, Page } from './pages.js';

export interface Person {
  id: string;
  labeler: boolean;
  active: boolean;
  away: boolean;
  exposed: Set<string>;
  holding: Lease | null;
  /** In the order given. */
  answers: Lease[];
  /** By conclusion content: how many answers they had given when last shown its dates. */
  answersAtDates: Map<string, number>;
}

export interface Lease {
  id: string;
  person: Person;
  task: Task;
  state: 'held' | 'released' | 'recused' | 'answered' | 'retracted';
  answer: Answer;
  /** How many tasks the pair had when the answer came. Later tiebreaks rest on it. */
  tasksAtAnswer: number;
}

export interface Task {
  pair: Pair;
  position: number;
  page: Page;
  slots: number;
  tiebreak: boolean;
  keys: number[] | null;
  adjudicates: Lease | null;
  leases: Lease[];
  withdrawn: boolean;
  shortfall: boolean;
}

export interface Pair {
  batch: Batch;
  position: number;
  sampled: SampledPair;
  /** For a temporal pair, the decontextuality pair of the same conclusion. */
  interpretation?: Pair;
  tasks: Task[];
}

export interface Batch {
  id: string;
  status: 'open' | 'complete' | 'closed';
  pairs: Pair[];
  /** The version of the rules under which it was last completed. */
  completedUnder?: number;
}

/** All that the auditor has learned from the events so far. */
export class Model {
  readonly people = new Map<string, Person>();
  readonly batches = new Map<string, Batch>();
  /** By conversation: the pairs whose blind work was not seen settled since they last changed. */
  readonly maybeUnsettled = new Map<string, Set<Pair>>();
  readonly openWork = new OpenWork();
  rulesVersion?: number;

  person(id: string): Person {
    return known(this.people.get(id), `person ${id}`);
  }

  batch(id: string): Batch {
    return known(this.batches.get(id), `batch ${id}`);
  }

  pair(address: Omit<TaskAddress, 'task'>): Pair {
    return known(this.batch(address.batch).pairs[address.pair], 'a pair');
  }

  task(address: TaskAddress): Task {
    return known(this.pair(address).tasks[address.task], 'a task');
  }

  lease(address: LeaseAddress): Lease {
    const lease = this.task(address).leases.find(
      ({ id, person }) => id === address.lease && person.id === address.person,
    );
    return known(lease, 'a lease');
  }

  changed(pair: Pair): void {
    const { conversation } = pair.sampled;
    const pairs = this.maybeUnsettled.get(conversation) ?? new Set();
    this.maybeUnsettled.set(conversation, pairs.add(pair));
  }

  activeLabelers(): Person[] {
    return [...this.people.values()].filter((person) => person.labeler && person.active);
  }
}

export function known<Found>(found: Found | undefined, what: string): Found {
  if (found === undefined) {
    throw new MalformedEvent(`It names ${what} that does not exist.`);
  }
  return found;
}

export function nameOf({ page, pair, position }: Task): string {
  return `${page.name} (batch ${pair.batch.id}, pair ${pair.position}, task ${position})`;
}
