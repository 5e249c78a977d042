import pg from 'pg';

import { DatabaseUnavailableError } from './database.js';

// Connection, resources, operator intervention, system error; a primary that became a standby.
const UNAVAILABLE_CODES = /^(08|53|57|58|25006)/;

/** Keeps the message alone: the driver's errors can hold the client, and so its password. */
export function unavailable(error: unknown): DatabaseUnavailableError {
  const cause: unknown = error instanceof AggregateError ? error.errors[0] : error;
  const { message, code } = cause as NodeJS.ErrnoException;

  return new DatabaseUnavailableError(`The database is unavailable: ${message || code}`);
}

/** Whether Postgres refused the statement itself, on a connection that is still good. */
export function isRefusal(error: unknown): boolean {
  return error instanceof pg.DatabaseError && !UNAVAILABLE_CODES.test(error.code ?? '');
}

export function ignoreError(): void {}
