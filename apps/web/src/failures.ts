import { ApiError } from '#libs/client';

const PASSING_STATUSES = [429, 502, 503, 504];

/** A dropped connection, a timeout or an outage: the same request may well work in a moment. */
export function isPassing(error: unknown): boolean {
  return error instanceof ApiError
    ? PASSING_STATUSES.includes(error.status)
    : error instanceof TypeError || error instanceof DOMException;
}

export function describeFailure(error: unknown): string {
  if (error instanceof TypeError) {
    return 'The service cannot be reached.';
  }
  return error instanceof Error ? error.message : String(error);
}
