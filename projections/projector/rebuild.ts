import { chunk } from 'es-toolkit/array';
import { LABELING_STREAM } from '#events';
import { readLog } from '#libs/log';
import { conflict } from '#libs/protocol';
import { type Checkpoint, createNextTables, dropScript, swapTables } from './checkpoint.js';
import { Step, type Stores } from './step.js';

/** Bounds a rebuild's memory. The longer a step, the fewer times a pair is written. */
const EVENTS_PER_STEP = 1_000_000;

/** Labelers wait while these are folded. */
const EVENTS_PER_TURN = 400;

/** About how much of a step's time has passed once its events are read. */
const READING_SHARE = 0.9;

/** A second set of tables, filled from the log while the live ones go on serving. */
export class Rebuild {
  private constructor(
    private readonly stores: Stores,
    readonly signal: AbortSignal,
    private checkpoint: Checkpoint,
  ) {}

  /** Lends `work` empty tables. They are dropped afterwards, unless it has swapped them in. */
  static async run<Result>(
    stores: Stores,
    signal: AbortSignal,
    work: (rebuild: Rebuild) => Promise<Result>,
  ): Promise<Result> {
    const { database } = stores;
    const lock = await database.tryLock('rebuild');
    if (!lock) {
      throw conflict('reprojection_running', 'Another replica is rebuilding the read models.');
    }

    try {
      return await work(new Rebuild(stores, signal, await createNextTables(database)));
    } finally {
      // What cannot be dropped now goes when the next rebuild starts.
      await database.execute(dropScript('next_')).catch(() => {});
      await lock.release();
    }
  }

  get revision(): number {
    return this.checkpoint.revision;
  }

  /** Projects the log up to its present end. */
  async catchUp(onShare: (share: number) => void = () => {}): Promise<void> {
    const first = this.revision;
    const head = await this.stores.store.head(LABELING_STREAM);

    while (this.revision < head) {
      const start = this.revision;
      const end = Math.min(head, start + EVENTS_PER_STEP);
      await this.project(end, (share) => {
        onShare((start - first + share * (end - start)) / (head - first));
      });
    }
  }

  async swap(): Promise<Checkpoint> {
    this.signal.throwIfAborted();
    await swapTables(this.stores.database, this.checkpoint);
    return this.checkpoint;
  }

  private async project(end: number, onShare: (share: number) => void): Promise<void> {
    const step = new Step(this.stores, 'next_', this.checkpoint);
    const events = end - this.revision;

    for await (const page of readLog(this.stores.store, { from: this.revision + 1, to: end })) {
      this.signal.throwIfAborted();
      for (const some of chunk(page, EVENTS_PER_TURN)) {
        await step.apply(some);
        await this.stores.giveWay?.();
        await step.writeResolvedPairs(this.signal);
      }
      onShare((READING_SHARE * step.events) / events);
    }
    if (step.events < events) {
      throw new Error(`The labeling stream ends before revision ${end}, which it has held.`);
    }

    this.checkpoint = await step.commitInPieces(this.signal, (share) => {
      onShare(READING_SHARE + (1 - READING_SHARE) * share);
    });
  }
}
