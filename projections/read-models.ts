import pLimit from 'p-limit';
import {
  BehaviorSubject,
  concatMap,
  defer,
  exhaustMap,
  filter,
  finalize,
  firstValueFrom,
  ignoreElements,
  interval,
  map,
  merge,
  type Observable,
  repeat,
  retry,
  startWith,
  Subject,
  type Subscription,
  switchMap,
  timer,
} from 'rxjs';
import { LABELING_STREAM } from '#events';
import { DatabaseUnavailableError, type Queryable } from '#libs/database';
import { NO_STREAM, StoreUnavailableError } from '#libs/event-store';
import {
  type Checkpoint,
  findSoundCheckpoint,
  isMissingTable,
  selectCheckpoint,
  wasOvertaken,
} from './projector/checkpoint.js';
import { Follower } from './projector/follower.js';
import { Rebuild } from './projector/rebuild.js';
import type { Stores } from './projector/step.js';

const RETRY_DELAY_MS = 250;
const PROBE_INTERVAL_MS = 500;

/** A query gives up after this many failures of the projector, which itself goes on trying. */
const MAX_FAILURES = 4;

export interface ReadModelsOptions extends Stores {
  onError?: (error: unknown) => void;
}

class TablesBehindError extends Error {}

function isOutage(error: unknown): boolean {
  return error instanceof DatabaseUnavailableError || error instanceof StoreUnavailableError;
}

function notRunning(): Error {
  return new DatabaseUnavailableError('This replica does not keep the read models at present.');
}

/** The tables that queries read, and the projector that keeps them. */
export class ReadModels {
  /** The live tables' checkpoint, or null while they are being checked or rebuilt. */
  private readonly position = new BehaviorSubject<number | null>(null);
  private readonly wanted = new BehaviorSubject(NO_STREAM);
  private readonly failures = new Subject<unknown>();
  private readonly restarts = new Subject<void>();
  private readonly inTurn = pLimit(1);
  private running?: { subscription: Subscription; stopping: AbortController };
  private follower?: Follower;
  private lastCheckpoint = NO_STREAM;

  constructor(readonly stores: ReadModelsOptions) {}

  get checkpoint(): number {
    return this.lastCheckpoint;
  }

  /** Starts to follow the labeling stream, after a rebuild if the tables need one. */
  start(): Promise<void> {
    this.running ??= {
      stopping: new AbortController(),
      subscription: this.restarts
        .pipe(
          startWith(undefined),
          switchMap(() => this.followForEver()),
        )
        .subscribe(),
    };
    return Promise.resolve();
  }

  async stop(): Promise<void> {
    const { running } = this;
    this.running = undefined;
    running?.stopping.abort(notRunning());
    running?.subscription.unsubscribe();
    this.failures.next(notRunning());
    this.wanted.next(NO_STREAM);

    await this.inTurn(() => this.follower?.settled());
  }

  /** Has the events up to a revision written at once, and waits until they are. */
  async caughtUp(revision: number): Promise<void> {
    const hasReached = (position: number | null) => position !== null && position >= revision;
    if (!this.running) {
      throw notRunning();
    }
    if (hasReached(this.position.value)) {
      return;
    }

    const reached = firstValueFrom(merge(this.position.pipe(filter(hasReached)), this.troubles()));
    this.wanted.next(Math.max(revision, this.wanted.value));
    await reached;
  }

  /** Runs short queries on one state of the tables, which holds every event up to the revision. */
  async read<Result>(
    revision: number,
    work: (snapshot: Queryable, checkpoint: number) => Promise<Result>,
  ): Promise<Result> {
    const onSnapshot = async (snapshot: Queryable) => {
      // A crash of Postgres can take back the last writes, since they do not wait for the disk.
      const checkpoint = await selectCheckpoint(snapshot);
      if (!checkpoint || checkpoint.revision < revision) {
        throw new TablesBehindError('The read models are behind what was written to them.');
      }
      return work(snapshot, checkpoint.revision);
    };

    for (let attempt = 1; ; attempt++) {
      await this.caughtUp(revision);
      try {
        return await this.stores.database.transaction(onSnapshot, { snapshot: true });
      } catch (error) {
        const isRepairable = error instanceof TablesBehindError || isMissingTable(error);
        if (!isRepairable || attempt === MAX_FAILURES) {
          throw error;
        }
        this.checkTablesAgain();
      }
    }
  }

  /** Lends `work` a second set of tables, which it may swap in. It must not wait for the live ones. */
  async rebuildBeside<Result>(
    revision: number,
    work: (rebuild: Rebuild) => Promise<Result>,
  ): Promise<Result> {
    // Dropped tables are made again first. Damaged ones must not stand in the way of their repair.
    await this.read(revision, (tables) => tables.query('select from read_pairs limit 0')).catch(
      (error: unknown) => this.stores.onError?.(error),
    );

    const signal = this.running?.stopping.signal ?? AbortSignal.abort(notRunning());
    try {
      return await this.inTurn(() => {
        signal.throwIfAborted();
        return Rebuild.run(this.stores, signal, work);
      });
    } finally {
      this.checkTablesAgain();
    }
  }

  private checkTablesAgain(): void {
    if (this.position.value !== null) {
      this.restarts.next();
    }
  }

  private followForEver(): Observable<void> {
    return defer(() => this.followOnce()).pipe(
      retry({
        delay: (error) => {
          this.report(error);
          return timer(wasOvertaken(error) ? 0 : RETRY_DELAY_MS);
        },
      }),
      repeat({ delay: RETRY_DELAY_MS }),
    );
  }

  private followOnce(): Observable<void> {
    const ended = new AbortController();
    const { signal } = ended;
    const onCheckpoint = (revision: number) => {
      if (!signal.aborted) {
        this.lastCheckpoint = revision;
        this.position.next(revision);
      }
    };

    return defer(() => this.soundCheckpoint(signal)).pipe(
      concatMap((checkpoint) => {
        const options = { ...this.stores, signal, wanted: this.wanted, onCheckpoint };
        this.follower = new Follower(options, checkpoint);
        onCheckpoint(checkpoint.revision);
        return this.follower.follow();
      }),
      finalize(() => {
        ended.abort();
        this.position.next(null);
      }),
    );
  }

  private async soundCheckpoint(signal: AbortSignal): Promise<Checkpoint> {
    const find = () => findSoundCheckpoint(this.stores.database, this.stores.store);
    const rebuild = async (tables: Rebuild) => {
      await tables.catchUp();
      return tables.swap();
    };

    await this.follower?.settled();
    return (
      (await find()) ??
      this.inTurn(async () => {
        signal.throwIfAborted();
        return (await find()) ?? Rebuild.run(this.stores, signal, rebuild);
      })
    );
  }

  private report(error: unknown): void {
    if (!wasOvertaken(error)) {
      this.stores.onError?.(error);
      this.failures.next(error);
    }
  }

  /** Fails when waiting is pointless. A subscription keeps quiet about an outage, so this probes. */
  private troubles(): Observable<never> {
    const { database, store } = this.stores;
    const probes = interval(PROBE_INTERVAL_MS).pipe(
      exhaustMap(() => database.query('select').then(() => store.head(LABELING_STREAM))),
      ignoreElements(),
    );
    const failures = this.failures.pipe(
      filter((error, index) => isOutage(error) || index + 1 >= MAX_FAILURES),
      map((error) => {
        throw error;
      }),
    );
    return merge(probes, failures);
  }
}
