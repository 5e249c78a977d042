import { setMaxListeners } from 'node:events';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';

import { WrongExpectedVersionError, type ReadStreamOptions } from '@eventstore/db-client';

import { checkAppend, checkPage, conflict, throwUnlessUnavailable } from '../checks.js';
import { RESUME_DELAY_MS } from '../limits.js';
import { NO_STREAM, type EventStore, type NewRecord, type ReadRange } from '../port.js';
import { connect, type Connection } from './connect.js';
import { toStoreError, unavailable } from './failures.js';
import { pagesOf } from './pages.js';
import { toEvent } from './records.js';

/** The server gives up on a write after 2 s. */
const APPEND_DEADLINE_MS = 3_000;

/** Each record is a message of its own: under a fixed deadline, a long append might never pass. */
const DEADLINE_PER_RECORD_MS = 10;

export class EventStoreDbStore implements EventStore {
  private readonly closing = new AbortController();

  private constructor(
    private readonly workspace: string,
    private readonly connection: Connection,
  ) {
    setMaxListeners(0, this.closing.signal);
  }

  /** Reads once, so that a wrong address, certificate or password shows at the start. */
  static async open(workspace: string, url: string): Promise<EventStoreDbStore> {
    const store = new EventStoreDbStore(workspace, connect(url));

    // A follower refuses the first call, and names the leader for the second.
    await store.head('probe').catch(() => store.head('probe'));
    return store;
  }

  async append(stream: string, expectedRevision: number, records: NewRecord[]): Promise<void> {
    checkAppend(stream, expectedRevision, records);
    if (records.length === 0) {
      return;
    }

    const { client, options } = this.connection;
    const events = records.map(toEvent);

    // The client throws where nobody can catch it, if it drops its channel just as a call starts.
    await nextTurn();

    const result = await client
      .appendToStream(this.nameOf(stream), events, {
        ...options,
        expectedRevision: expectedRevision === NO_STREAM ? 'no_stream' : BigInt(expectedRevision),
        deadline: APPEND_DEADLINE_MS + records.length * DEADLINE_PER_RECORD_MS,
      })
      .catch((error: unknown) => {
        if (!(error instanceof WrongExpectedVersionError)) {
          throw toStoreError(error);
        }
      });

    if (!result?.success) {
      throw conflict(stream, expectedRevision);
    }

    // A soft-deleted stream passes for a new one, but carries on with its old numbering.
    if (Number(result.nextExpectedRevision) !== expectedRevision + records.length) {
      throw new Error(`The stream ${this.nameOf(stream)} was deleted in EventStoreDB.`);
    }
  }

  async *read(stream: string, { from = 0, to = Infinity }: ReadRange = {}) {
    // Only a known end tells a whole read from one that was cut short without an error.
    const last = Math.min(to, await this.head(stream));

    for (let next = from; next <= last;) {
      const first = next;
      const range = { fromRevision: BigInt(first), maxCount: last - first + 1 };

      try {
        for await (const page of this.readPages(stream, range)) {
          next = checkPage(stream, next, page);
          yield page;
        }
      } catch (error) {
        // The server hangs up on a slow reader, so a read goes on as long as it gets further.
        if (next === first) {
          throw error;
        }

        throwUnlessUnavailable(error);
      }

      if (next === first) {
        throw unavailable(`it ended the stream ${stream} before revision ${next}.`);
      }
    }
  }

  async head(stream: string): Promise<number> {
    const backwards = { fromRevision: 'end', direction: 'backwards', maxCount: 1 } as const;
    let head = NO_STREAM;

    for await (const [last] of this.readPages(stream, backwards)) {
      head = last?.revision ?? head;
    }

    return head;
  }

  async *subscribe(stream: string, from: number, callerSignal: AbortSignal) {
    const { client, options } = this.connection;
    const signal = AbortSignal.any([callerSignal, this.closing.signal]);

    for (let next = from; !signal.aborted;) {
      const pause = sleep(RESUME_DELAY_MS, undefined, { signal }).catch(() => {});
      const call = client.subscribeToStream(this.nameOf(stream), {
        ...options,
        fromRevision: next === 0 ? 'start' : BigInt(next - 1),
      });

      try {
        for await (const page of pagesOf(call, signal)) {
          if (page.length > 0 && !signal.aborted) {
            next = checkPage(stream, next, page);
            yield page;
          }
        }
      } catch (error) {
        throwUnlessUnavailable(error);
      }

      await pause;
    }
  }

  close(): Promise<void> {
    this.closing.abort();
    return Promise.resolve();
  }

  private readPages(stream: string, range: ReadStreamOptions) {
    const { client, options } = this.connection;
    const call = client.readStream(this.nameOf(stream), { ...options, ...range });

    return pagesOf(call, this.closing.signal);
  }

  /** No workspace name holds a dot, so no two workspaces can name the same stream. */
  private nameOf(stream: string): string {
    return `${this.workspace}.${stream}`;
  }
}
