import { DatabaseUnavailableError, type Database, type Param } from '#libs/database';

import {
  checkAppend,
  checkPage,
  conflict,
  RECORD_SEPARATOR,
  throwUnlessUnavailable,
} from '../checks.js';
import { PAGE_RECORDS, RESUME_DELAY_MS } from '../limits.js';
import {
  NO_STREAM,
  StoreUnavailableError,
  type EventStore,
  type NewRecord,
  type ReadRange,
  type StoredRecord,
} from '../port.js';
import { Inbox } from './inbox.js';
import { APPEND, CREATE_TABLE, HEAD, READ_IDS, READ_PAGE } from './sql.js';

const POLL_INTERVAL_MS = 100;
const UNIQUE_VIOLATION = '23505';

export class PostgresEventStore implements EventStore {
  /** Each subscriber's inbox, with the stream that it follows. */
  private readonly inboxes = new Map<Inbox, string>();
  private closed = false;

  private constructor(private readonly database: Database) {}

  static async open(database: Database): Promise<PostgresEventStore> {
    await database.execute(CREATE_TABLE);
    return new PostgresEventStore(database);
  }

  async append(stream: string, expectedRevision: number, records: NewRecord[]): Promise<void> {
    checkAppend(stream, expectedRevision, records);
    if (records.length === 0) {
      return;
    }

    const stored =
      (await this.insert(stream, expectedRevision, records)) ||
      (await this.isRepeat(stream, expectedRevision, records));
    if (!stored) {
      throw conflict(stream, expectedRevision);
    }
  }

  async *read(stream: string, { from = 0, to = Infinity }: ReadRange = {}) {
    let reading = this.readPage(stream, from, to);

    for (let next = from; ;) {
      const page = await reading;
      if (page.length === 0) {
        return;
      }

      next = checkPage(stream, next, page);

      // The database fetches the next page while the caller works, who may never ask for it.
      reading = this.readPage(stream, next, to);
      reading.catch(() => {});
      yield page;
    }
  }

  async head(stream: string): Promise<number> {
    const [last] = await this.query<{ revision: number }>(HEAD, [stream]);
    return last?.revision ?? NO_STREAM;
  }

  async *subscribe(stream: string, from: number, signal: AbortSignal) {
    const inbox = new Inbox();
    const wake = () => inbox.add([]);
    const isOver = () => signal.aborted || this.closed;

    this.inboxes.set(inbox, stream);
    signal.addEventListener('abort', wake);

    try {
      for (let next = from, waitMs = 0; !isOver();) {
        const handed = await inbox.take(next, waitMs);
        waitMs = POLL_INTERVAL_MS;

        try {
          for await (const page of handed ? [handed] : this.read(stream, { from: next })) {
            if (isOver()) {
              return;
            }

            next += page.length;
            yield page;
          }
        } catch (error) {
          throwUnlessUnavailable(error);
          waitMs = RESUME_DELAY_MS;
        }
      }
    } finally {
      this.inboxes.delete(inbox);
      signal.removeEventListener('abort', wake);
    }
  }

  close(): Promise<void> {
    this.closed = true;
    this.inboxes.forEach((_stream, inbox) => inbox.add([]));

    return Promise.resolve();
  }

  private async insert(stream: string, expectedRevision: number, records: NewRecord[]) {
    const columns = (['id', 'type', 'data', 'metadata'] as const).map((column) =>
      records.map((record) => record[column]).join(RECORD_SEPARATOR),
    );

    try {
      const params = [stream, expectedRevision, ...columns, RECORD_SEPARATOR];
      const [outcome] = await this.query<{ stored: boolean }>(APPEND, params);
      if (!outcome?.stored) {
        return false;
      }
    } catch (error) {
      if ((error as { code?: string }).code === UNIQUE_VIOLATION) {
        return false;
      }

      throw error;
    }

    this.announce(stream, expectedRevision + 1, records);
    return true;
  }

  private async isRepeat(stream: string, expectedRevision: number, records: NewRecord[]) {
    const range = [expectedRevision + 1, expectedRevision + records.length];
    const stored = await this.query<{ id: string }>(READ_IDS, [stream, ...range]);

    return records.every(({ id }, index) => stored[index]?.id === id);
  }

  private announce(stream: string, first: number, records: NewRecord[]): void {
    for (const [inbox, followed] of this.inboxes) {
      if (followed === stream) {
        inbox.add(
          records.map(({ id, type, data, metadata }, index) => {
            return { revision: first + index, id, type, data, metadata };
          }),
        );
      }
    }
  }

  /** Revisions have no gaps, so a range bounds the work whatever plan Postgres picks. */
  private async readPage(stream: string, from: number, to: number): Promise<StoredRecord[]> {
    const last = Math.min(to, from + PAGE_RECORDS - 1);
    return from > last ? [] : this.query<StoredRecord>(READ_PAGE, [stream, from, last]);
  }

  private async query<Row>(sql: string, params: Param[]): Promise<Row[]> {
    try {
      return await this.database.query<Row>(sql, params);
    } catch (error) {
      throw error instanceof DatabaseUnavailableError
        ? new StoreUnavailableError(error.message)
        : error;
    }
  }
}
