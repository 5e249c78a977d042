import { setImmediate as nextTurn } from 'node:timers/promises';
import { type EventRecord, LABELING_STREAM } from '#events';
import {
  appendSurely,
  type EventStore,
  MAX_APPEND_BYTES,
  recordBytes,
  StoreUnavailableError,
} from '#libs/event-store';

/** How long requests wait on an unclear append before they are told to come back. */
const PATIENCE_MS = 1000;

interface Waiter {
  revision: number;
  resolve(): void;
  reject(error: Error): void;
}

/** Appends records in order, as many at once as have gathered, and says when each is durable. */
export class GroupCommit {
  /** Why nothing can be acknowledged: for now while an append is repeated, or for good. */
  trouble: StoreUnavailableError | null = null;
  private pending: EventRecord[] = [];
  private waiters: Waiter[] = [];
  private flushing: Promise<void> | null = null;
  private readonly abandoned = new AbortController();

  constructor(
    private readonly store: EventStore,
    public durableRevision: number,
    private readonly onFailure: (cause: unknown) => void,
  ) {}

  add(record: EventRecord): void {
    this.pending.push(record);
    this.flushing ??= this.flush();
  }

  durable(revision: number): Promise<void> {
    if (revision <= this.durableRevision) {
      return Promise.resolve();
    }
    if (this.trouble) {
      return Promise.reject(this.trouble);
    }
    return new Promise((resolve, reject) => this.waiters.push({ revision, resolve, reject }));
  }

  /** Gives up on whatever is not durable yet. */
  abandon(): void {
    this.abandoned.abort();
    this.refuse('The service is changing its writer. Send the request again.');
  }

  private refuse(message: string, cause?: Error): void {
    this.trouble = new StoreUnavailableError(message, { cause });
    for (const waiter of this.waiters.splice(0)) {
      waiter.reject(this.trouble);
    }
  }

  private takeGroup(): EventRecord[] {
    let bytes = 0;
    const overflow = this.pending.findIndex(
      (record) => (bytes += recordBytes(record)) > MAX_APPEND_BYTES,
    );
    return this.pending.splice(0, overflow === -1 ? this.pending.length : Math.max(overflow, 1));
  }

  private async flush(): Promise<void> {
    try {
      do {
        // The requests that arrived in the same turn share one sync.
        await nextTurn();
        this.abandoned.signal.throwIfAborted();
        const group = this.takeGroup();
        await this.append(group);
        this.durableRevision += group.length;
        this.release();
      } while (this.pending.length > 0);
      this.flushing = null;
    } catch (error) {
      if (!this.abandoned.signal.aborted) {
        this.abandon();
        this.onFailure(error);
      }
    }
  }

  private async append(group: EventRecord[]): Promise<void> {
    const { signal } = this.abandoned;
    const appendWithin = (deadlineMs: number) =>
      appendSurely(this.store, LABELING_STREAM, this.durableRevision, group, {
        deadlineMs,
        signal,
      });
    try {
      await appendWithin(PATIENCE_MS);
    } catch (error) {
      if (!(error instanceof StoreUnavailableError) || signal.aborted) {
        throw error;
      }
      // The memory rests on these events, so they are sent until the store gives a clear answer.
      this.refuse('The event store cannot be reached. Send the request again.', error);
      await appendWithin(Infinity);
      signal.throwIfAborted();
      this.trouble = null;
    }
  }

  private release(): void {
    const waiting = this.waiters;
    this.waiters = waiting.filter(({ revision }) => revision > this.durableRevision);
    for (const waiter of waiting.filter(({ revision }) => revision <= this.durableRevision)) {
      waiter.resolve();
    }
  }
}
