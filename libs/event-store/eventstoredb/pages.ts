import { setImmediate as nextTurn } from 'node:timers/promises';

import {
  StreamNotFoundError,
  type ResolvedEvent,
  type StreamingRead,
  type StreamSubscription,
} from '@eventstore/db-client';

import { PAGE_BYTES, PAGE_RECORDS } from '../limits.js';
import type { StoredRecord } from '../port.js';
import { toStoreError } from './failures.js';
import { toRecord } from './records.js';

/** The client gives reads no deadline. A subscription that is this quiet is simply renewed. */
const READ_SILENCE_MS = 3_000;
const SUBSCRIPTION_SILENCE_MS = 10_000;

type Call = StreamingRead<ResolvedEvent> | StreamSubscription;

async function hasMoreReady(call: Call): Promise<boolean> {
  if (call.readableLength === 0) {
    await nextTurn();
  }

  return call.readableLength > 0;
}

/**
 * Gathers the events of a call into pages, and ends the call however the iteration ends.
 * An end without an error proves nothing: the caller must check that it got all it needs.
 */
export async function* pagesOf(call: Call, signal: AbortSignal): AsyncIterable<StoredRecord[]> {
  const isLive = 'unsubscribe' in call;
  const stop = () => call.destroy(new Error('the call was stopped.'));

  let page: StoredRecord[] = [];
  let length = 0;
  let waiting = true;

  // A slow consumer is not a silent server.
  const silence = setTimeout(
    () => waiting && call.destroy(new Error('it does not answer.')),
    isLive ? SUBSCRIPTION_SILENCE_MS : READ_SILENCE_MS,
  );

  // The client reports errors even after the iteration is over.
  call.on('error', () => {});
  signal.addEventListener('abort', stop);

  try {
    signal.throwIfAborted();

    for await (const { event } of call as AsyncIterable<ResolvedEvent>) {
      if (event) {
        const record = toRecord(event);
        page.push(record);
        length += record.data.length + record.metadata.length;
      }

      const isFull = page.length >= PAGE_RECORDS || length >= PAGE_BYTES;
      if (isFull || (isLive && !(await hasMoreReady(call)))) {
        waiting = false;
        yield page;
        waiting = true;
        page = [];
        length = 0;
      }

      silence.refresh();
    }
  } catch (error) {
    if (!(error instanceof StreamNotFoundError)) {
      throw toStoreError(error);
    }
  } finally {
    clearTimeout(silence);
    signal.removeEventListener('abort', stop);
    (isLive ? call.unsubscribe() : call.cancel()).catch(() => {});
  }

  if (page.length > 0) {
    yield page;
  }
}
