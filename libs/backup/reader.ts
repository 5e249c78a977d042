import { createHash } from 'node:crypto';
import type { StoredRecord } from '#libs/event-store';
import {
  type Bytes,
  describeFault,
  InputError,
  type JsonRecord,
  readJsonRecords,
} from '#libs/files';
import { BACKUP_FORMAT, closingSchema, openingSchema, recordLine, recordSchema } from './format.js';

export function damaged(cause: string): InputError {
  return new InputError(`This backup is damaged. ${cause}`);
}

function notABackup(): InputError {
  return new InputError('This file is not a Falinks backup. `falinks backup` writes one.');
}

interface Run {
  stream: string;
  records: StoredRecord[];
}

/** Reads a backup's streams, one after the other. */
export class BackupReader {
  /** Set once the closing line has been read and found right. */
  digest?: string;
  private readonly hash = createHash('sha256');
  private readonly lengths = new Map<string, number>();
  private readonly runs: AsyncIterator<Run, undefined>;
  private ahead?: Run;
  private opened = false;

  constructor(bytes: Bytes) {
    this.runs = this.readRuns(bytes);
  }

  /** The name of the stream whose records come next, or undefined at the end of the file. */
  async nextStream(): Promise<string | undefined> {
    this.ahead ??= (await this.runs.next()).value;
    return this.ahead?.stream;
  }

  async *read(stream: string): AsyncGenerator<StoredRecord[]> {
    while ((await this.nextStream()) === stream && this.ahead) {
      const { records } = this.ahead;
      this.ahead = undefined;
      yield records;
    }
  }

  private async *readRuns(bytes: Bytes): AsyncGenerator<Run, undefined> {
    for await (const { records, faults } of readJsonRecords(bytes)) {
      const runs: Run[] = [];
      for (const record of records) {
        this.take(record, runs);
      }

      const [fault] = faults;
      if (fault) {
        throw this.opened ? damaged(`See ${describeFault(fault)}`) : notABackup();
      }
      yield* runs;
    }

    if (!this.opened) {
      throw notABackup();
    }
    if (this.digest === undefined) {
      throw damaged('It is cut off: its last line is missing.');
    }
    return undefined;
  }

  private take({ line, value }: JsonRecord, runs: Run[]): void {
    if (!this.opened) {
      return this.open(value);
    }
    if (this.digest !== undefined) {
      throw damaged(`It goes on after its end, at line ${line}.`);
    }

    const record = recordSchema.safeParse(value).data;
    if (!record) {
      return this.close(value, line);
    }

    const { stream, ...stored } = record;
    const revision = this.lengths.get(stream) ?? 0;
    this.lengths.set(stream, revision + 1);
    this.hash.update(recordLine(record));

    if (runs.at(-1)?.stream !== stream) {
      runs.push({ stream, records: [] });
    }
    runs.at(-1)?.records.push({ ...stored, revision });
  }

  private open(value: unknown): void {
    const opening = openingSchema.safeParse(value).data;
    if (!opening) {
      throw notABackup();
    }
    if (opening.format > BACKUP_FORMAT) {
      throw new InputError(`This backup is in format ${opening.format}: it needs a newer Falinks.`);
    }
    this.opened = true;
  }

  private close(value: unknown, line: number): void {
    const closing = closingSchema.safeParse(value).data;
    if (!closing) {
      throw damaged(`Line ${line} is no record.`);
    }
    if (closing.digest !== this.hash.digest('hex')) {
      throw damaged('Its records do not match the digest in its last line.');
    }
    this.digest = closing.digest;
  }
}
