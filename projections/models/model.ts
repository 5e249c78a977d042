import type { EventOf, Recorded, Sample } from '#events';
import type { Statement } from '#libs/database';
import type { EventStore } from '#libs/event-store';
import type { PairRecord, PairResolution } from '#libs/protocol';
import type { Generation } from '../table.js';

export interface PairState {
  batch: string;
  pair: number;
  record: PairRecord;
  resolution: PairResolution;
}

export interface PairChange extends PairState {
  /** The last event that changed the pair. */
  revision: number;
  /** Whether its batch was created in this step. */
  isNew: boolean;
  /** The positions of the tasks that events have named. */
  touched: Set<number>;
}

/** What one read model makes of one step: a run of events that ends in a checkpoint. */
export interface Projection {
  /** `BatchCreated` comes with its sample. */
  apply?(event: Recorded, sample?: Sample): void;
  /** Rows too many for one transaction, written ahead of the checkpoint. Twice changes nothing. */
  copyBulk?(
    event: Recorded<EventOf<'JudgeLabelsStored'>>,
    store: EventStore,
  ): AsyncIterable<Statement>;
  /** Hears of a stored pair before the step's events change it. */
  beforeChange?(pair: PairState): void;
  /** Takes some of the changed pairs. Running its statements twice must change nothing. */
  afterChange?(pairs: PairChange[]): Statement[];
  /** What is stored together with the checkpoint. */
  finish?(): Statement[];
}

export interface ReadModel {
  tables: { name: string; definition(generation: Generation): string }[];
  project(generation: Generation): Projection;
}
