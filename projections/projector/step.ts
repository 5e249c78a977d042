import { setImmediate } from 'node:timers/promises';
import { chunk } from 'es-toolkit/array';
import type { Recorded, Sample } from '#events';
import type { Database, Statement } from '#libs/database';
import type { EventStore } from '#libs/event-store';
import { loadSample } from '#libs/log';
import { newPairRecord, pushTo, required, resolvePair } from '#libs/protocol';
import { applyToPair, tasksNamedBy } from '#libs/export';
import { READ_MODELS } from '../models/index.js';
import type { PairChange, Projection } from '../models/model.js';
import { selectPairs } from '../models/pairs.js';
import type { Generation } from '../table.js';
import { type Checkpoint, moveCheckpoint } from './checkpoint.js';

export interface Stores {
  database: Database;
  store: EventStore;
  /** Called between the pieces of long work, so that it holds no labeler up. */
  giveWay?: () => Promise<void>;
}

type OpenPair = Omit<PairChange, 'resolution'>;

const PAIRS_PER_TRANSACTION = 64;
const PAIRS_PER_READ = 500;
const PAIRS_PER_TURN = 5_000;

function changeOf(open: OpenPair): PairChange {
  return { resolution: resolvePair(open.record), ...open };
}

/** Folds a run of events in memory, then writes what they changed. */
export class Step {
  private readonly projections: Projection[];
  private readonly batches = new Map<string, Map<number, OpenPair>>();
  private last: Checkpoint;
  /** The pairs that events have changed since `writeResolvedPairs`. */
  private readonly recent = new Set<OpenPair>();

  constructor(
    private readonly stores: Stores,
    private readonly generation: Generation,
    private readonly start: Checkpoint,
  ) {
    this.projections = READ_MODELS.map((model) => model.project(generation));
    this.last = start;
  }

  get events(): number {
    return this.last.revision - this.start.revision;
  }

  async apply(events: Recorded[]): Promise<void> {
    try {
      await this.fold(events);
    } catch (error) {
      // After a swap or another projector's write the pairs do not fit the events. That is no fault.
      await this.write(this.start, []);
      throw error;
    }
  }

  /** Writes everything in one transaction. */
  commit(): Promise<Checkpoint> {
    return this.conclude([...this.pairStatements()].flat().concat(this.finalStatements()));
  }

  /** For a step that only creates a batch, whose pairs nobody sees until its row is there. */
  async commitPairsFirst(signal: AbortSignal): Promise<Checkpoint> {
    for (const statements of this.pairStatements()) {
      await this.writeAhead(statements, signal);
    }
    return this.conclude(this.finalStatements());
  }

  /** Frees the memory of pairs that are unlikely to change again. Only before `commitInPieces`. */
  async writeResolvedPairs(signal: AbortSignal): Promise<void> {
    const resolved = [...this.recent].map(changeOf).filter(({ resolution }) => resolution.resolved);
    this.recent.clear();

    for (const changes of chunk(resolved, PAIRS_PER_TRANSACTION)) {
      await this.writeAhead(this.statementsFor(changes), signal);
      changes.forEach(({ batch, pair }) => this.batches.get(batch)?.delete(pair));
    }
  }

  /** For tables that nobody reads yet, and that are thrown away after a failure. */
  async commitInPieces(signal: AbortSignal, onShare: (share: number) => void): Promise<Checkpoint> {
    const pairs = [...this.batches.values()].reduce((sum, { size }) => sum + size, 0);
    let written = 0;

    for (const statements of this.pairStatements()) {
      await this.writeAhead(statements, signal);
      written += PAIRS_PER_TRANSACTION;
      onShare(Math.min(1, written / pairs));
    }
    for (const statement of this.finalStatements()) {
      await this.writeAhead([statement], signal);
    }
    return this.conclude([]);
  }

  private async fold(events: Recorded[]): Promise<void> {
    await this.loadPairs(events);

    for (const event of events) {
      const sample = event.type === 'BatchCreated' ? await this.createPairs(event) : undefined;
      if (event.type === 'JudgeLabelsStored') {
        await this.copyBulk(event);
      }
      for (const { batch, pair, task } of tasksNamedBy(event)) {
        const open = required(this.batches.get(batch)?.get(pair), 'the pair that an event names');
        applyToPair(open.record, task, event);
        open.touched.add(task);
        open.revision = event.revision;
        this.recent.add(open);
      }
      for (const projection of this.projections) {
        projection.apply?.(event, sample);
      }
      this.last = { build: this.start.build, revision: event.revision, head: event.hash };
    }
  }

  private async copyBulk(event: Extract<Recorded, { type: 'JudgeLabelsStored' }>): Promise<void> {
    for (const projection of this.projections) {
      for await (const statement of projection.copyBulk?.(event, this.stores.store) ?? []) {
        await this.write(this.start, [statement]);
      }
    }
  }

  private async writeAhead(statements: Statement[], signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    await this.write(this.start, statements);
    await this.stores.giveWay?.();
  }

  private async conclude(statements: Statement[]): Promise<Checkpoint> {
    await this.write(this.last, statements);
    return this.last;
  }

  private write(checkpoint: Checkpoint, statements: Statement[]): Promise<void> {
    const guard = moveCheckpoint(this.generation, this.start, checkpoint);
    return this.stores.database.batch([guard, ...statements], { durable: false });
  }

  private *pairStatements(): Iterable<Statement[]> {
    for (const pairs of this.batches.values()) {
      for (const some of chunk([...pairs.values()], PAIRS_PER_TRANSACTION)) {
        yield this.statementsFor(some.map(changeOf));
      }
    }
  }

  private statementsFor(changes: PairChange[]): Statement[] {
    return this.projections.flatMap((projection) => projection.afterChange?.(changes) ?? []);
  }

  private finalStatements(): Statement[] {
    return this.projections.flatMap((projection) => projection.finish?.() ?? []);
  }

  private async createPairs(event: Extract<Recorded, { type: 'BatchCreated' }>): Promise<Sample> {
    const { batch, responses } = event.data;
    const { revision } = event;
    const sample = await loadSample(this.stores.store, event.data.sample);
    const pairs = new Map<number, OpenPair>();

    for (const [pair, sampled] of sample.pairs.entries()) {
      const record = newPairRecord(sampled, responses);
      pairs.set(pair, { batch, pair, record, revision, isNew: true, touched: new Set() });
      if (pair % PAIRS_PER_TURN === PAIRS_PER_TURN - 1) {
        await setImmediate();
      }
    }
    this.batches.set(batch, pairs);
    return sample;
  }

  private async loadPairs(events: Recorded[]): Promise<void> {
    const missing = new Map<string, number[]>();
    for (const { batch, pair } of events.flatMap(tasksNamedBy)) {
      if (!this.batches.get(batch)?.has(pair)) {
        pushTo(missing, batch, pair);
      }
    }

    for (const [batch, positions] of missing) {
      for (const some of chunk([...new Set(positions)], PAIRS_PER_READ)) {
        await this.loadStored(batch, some);
      }
    }
  }

  private async loadStored(batch: string, positions: number[]): Promise<void> {
    const stored = await selectPairs(this.stores.database, batch, positions, this.generation);
    const pairs = this.batches.get(batch) ?? new Map<number, OpenPair>();
    const { revision } = this.start;

    for (const { pair, record } of stored) {
      const before = { batch, pair, record, resolution: resolvePair(record) };
      for (const projection of this.projections) {
        projection.beforeChange?.(before);
      }
      pairs.set(pair, { batch, pair, record, revision, isNew: false, touched: new Set() });
    }
    this.batches.set(batch, pairs);
  }
}
