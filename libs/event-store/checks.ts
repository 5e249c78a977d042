/// <reference lib="es2024.string" />
import {
  MAX_APPEND_BYTES,
  NO_STREAM,
  recordBytes,
  RevisionConflictError,
  StoreUnavailableError,
  type NewRecord,
  type StoredRecord,
} from './port.js';

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
const NIL_UUID = '00000000-0000-0000-0000-000000000000';

export const RECORD_SEPARATOR = '\x1e';

/** JSON.stringify escapes each of these, which would not survive a store. */
function isStorable(text: string): boolean {
  return (
    text !== '' && text.isWellFormed() && !text.includes('\0') && !text.includes(RECORD_SEPARATOR)
  );
}

/** Refuses, before anything is sent, what some store would refuse or give back changed. */
export function checkAppend(stream: string, expectedRevision: number, records: NewRecord[]): void {
  if (!Number.isSafeInteger(expectedRevision) || expectedRevision < NO_STREAM) {
    throw new RangeError(`${expectedRevision} is not a revision.`);
  }

  let bytes = 0;
  for (const record of records) {
    if (!UUID.test(record.id) || record.id === NIL_UUID) {
      throw new RangeError(`The record id ${record.id} is not a lower-case, non-zero UUID.`);
    }

    if (![stream, record.type, record.data, record.metadata].every(isStorable)) {
      throw new RangeError(
        `Record ${record.id} has an empty text, a NUL, a separator or a lone surrogate.`,
      );
    }

    bytes += recordBytes(record);
  }

  if (bytes > MAX_APPEND_BYTES) {
    throw new RangeError(`An append of ${bytes} bytes is over the limit of ${MAX_APPEND_BYTES}.`);
  }
}

/** Checks that a page carries on at revision `next`, and gives the revision after it. */
export function checkPage(stream: string, next: number, page: StoredRecord[]): number {
  if (page.some(({ revision }, index) => revision !== next + index)) {
    throw new Error(`The stream ${stream} lacks events from revision ${next} on.`);
  }

  return next + page.length;
}

export function conflict(stream: string, expectedRevision: number): RevisionConflictError {
  return new RevisionConflictError(`The stream ${stream} is not at revision ${expectedRevision}.`);
}

export function throwUnlessUnavailable(error: unknown): void {
  if (!(error instanceof StoreUnavailableError)) {
    throw error;
  }
}
