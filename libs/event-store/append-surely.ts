import { setTimeout as sleep } from 'node:timers/promises';

import { StoreUnavailableError, type EventStore, type NewRecord } from './port.js';

const FIRST_DELAY_MS = 25;
const LONGEST_DELAY_MS = 500;
const DEFAULT_DEADLINE_MS = 10_000;

export interface Persistence {
  /** The most attempts to make. */
  attempts?: number;
  /** No attempt starts later than this long after the call. 10 s, unless `attempts` is given. */
  deadlineMs?: number;
  /** No attempt starts once this has aborted. */
  signal?: AbortSignal;
}

/**
 * Repeats an unclear append, with the same ids, until it has a clear outcome.
 *
 * @throws RevisionConflictError when the records were not stored.
 * @throws StoreUnavailableError when it gives up: the records may have been stored, or may yet be.
 */
export async function appendSurely(
  store: EventStore,
  stream: string,
  expectedRevision: number,
  records: NewRecord[],
  { attempts, deadlineMs = attempts ? Infinity : DEFAULT_DEADLINE_MS, signal }: Persistence = {},
): Promise<void> {
  const endMs = performance.now() + deadlineMs;

  for (let attempt = 1; ; attempt++) {
    try {
      return await store.append(stream, expectedRevision, records);
    } catch (error) {
      const delayMs = Math.min(FIRST_DELAY_MS * 2 ** (attempt - 1), LONGEST_DELAY_MS);
      const exhausted = attempt === attempts || performance.now() + delayMs > endMs;

      if (exhausted || !(error instanceof StoreUnavailableError)) {
        throw error;
      }

      await sleep(delayMs, undefined, { signal }).catch(() => Promise.reject(error));
    }
  }
}
