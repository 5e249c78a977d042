import { LRUCache } from 'lru-cache';
import { CHAIN_START, type Envelope, type LabelingEvent } from '#events';
import { type EventStore, NO_STREAM } from '#libs/event-store';
import { emptyWorkspace, evolve, refresh, type Workspace } from '#libs/protocol';
import { loadSample, readLog } from './read-log.js';

const REMEMBERED_IDEMPOTENCY_KEYS = 100_000;

/** A workspace's state as of one revision of its labeling stream. */
export class Replay {
  readonly state: Workspace = emptyWorkspace();
  revision = NO_STREAM;
  head = CHAIN_START;
  at = '';
  /** By Idempotency-Key: the request that used it, and the event that completed it. */
  readonly completed = new LRUCache<string, { request: string; event: LabelingEvent }>({
    max: REMEMBERED_IDEMPOTENCY_KEYS,
  });

  /** Moves past an event by which the state has been evolved. */
  advance(event: LabelingEvent, envelope: Pick<Envelope, 'hash' | 'at' | 'idempotency'>): void {
    this.revision += 1;
    this.head = envelope.hash;
    this.at = envelope.at;
    if (envelope.idempotency) {
      const { key, request } = envelope.idempotency;
      this.completed.set(key, { request, event });
    }
  }

  /** Applies the stored events after this revision. A failure leaves it at an earlier, sound one. */
  async catchUp(store: EventStore, to?: number): Promise<this> {
    for await (const page of readLog(store, { from: this.revision + 1, to })) {
      for (const event of page) {
        if (event.previous !== this.head) {
          throw new Error(`The log's hash chain is broken at revision ${event.revision}.`);
        }
        const sample =
          event.type === 'BatchCreated' ? await loadSample(store, event.data.sample) : undefined;
        evolve(this.state, event, event.at, sample);
        this.advance(event, event);
      }
    }
    refresh(this.state);
    return this;
  }
}
