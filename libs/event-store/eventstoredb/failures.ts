import {
  AccessDeniedError,
  MaxAppendSizeExceededError,
  StreamDeletedError,
} from '@eventstore/db-client';

import { MAX_APPEND_BYTES, StoreUnavailableError } from '../port.js';

export function unavailable(cause: string): StoreUnavailableError {
  return new StoreUnavailableError(`EventStoreDB is unavailable: ${cause}`);
}

/** Whatever is not a known refusal is unclear. None keeps the client's error and its headers. */
export function toStoreError(error: unknown): Error {
  if (error instanceof StreamDeletedError) {
    return new Error(`The stream ${error.streamName} was deleted in EventStoreDB.`);
  }

  if (error instanceof MaxAppendSizeExceededError) {
    return new Error(`EventStoreDB's MaxAppendSize must be at least ${MAX_APPEND_BYTES} bytes.`);
  }

  if (error instanceof AccessDeniedError) {
    return unavailable('it refused the user name and password, or their right to the stream.');
  }

  return unavailable((error as Error).message);
}
