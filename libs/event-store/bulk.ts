import { createHash, randomUUID } from 'node:crypto';

import { appendSurely } from './append-surely.js';
import { NO_STREAM, type EventStore } from './port.js';

/** A UTF-16 unit takes at most six bytes as JSON, so a piece always fits in one append. */
const PIECE_LENGTH = 160_000;

/** Names a finished bulk stream, and pins its content. */
export interface BulkRef {
  stream: string;
  /** Hex SHA-256 of every line followed by "\n". */
  digest: string;
  lines: number;
}

type Lines = AsyncIterable<string> | Iterable<string>;

/** Joins lines into one text, and cuts that into pieces wherever the length falls. */
class Cutter {
  private readonly hash = createHash('sha256');
  private rest = '';
  private unhashed = '';
  private lines = 0;

  async *cut(lines: Lines): AsyncIterable<string> {
    for await (const line of lines) {
      if (line.includes('\n')) {
        throw new RangeError(`Line ${this.lines + 1} of a bulk stream holds a line break.`);
      }

      this.lines += 1;
      this.unhashed += `${line}\n`;

      if (this.rest.length + this.unhashed.length >= PIECE_LENGTH) {
        yield* this.takePieces(PIECE_LENGTH);
      }
    }

    yield* this.takePieces(1);
  }

  summary(): Omit<BulkRef, 'stream'> {
    return { digest: this.hash.digest('hex'), lines: this.lines };
  }

  private *takePieces(leastLength: number): Iterable<string> {
    // Only whole lines are hashed, because a cut can fall inside a surrogate pair.
    this.hash.update(this.unhashed);
    this.rest += this.unhashed;
    this.unhashed = '';

    while (this.rest.length >= leastLength) {
      yield this.rest.slice(0, PIECE_LENGTH);
      this.rest = this.rest.slice(PIECE_LENGTH);
    }
  }
}

/** Writes lines of any length to a new stream. They count once an event holds the reference. */
export async function writeBulk(store: EventStore, stream: string, lines: Lines): Promise<BulkRef> {
  const cutter = new Cutter();
  let revision = NO_STREAM;
  let appending = Promise.resolve();

  try {
    for await (const piece of cutter.cut(lines)) {
      const data = JSON.stringify(piece);
      const record = { id: randomUUID(), type: 'BulkPiece', data, metadata: '{}' };

      // The next piece is prepared while this one is stored, and only then meets its failure.
      await appending;
      appending = appendSurely(store, stream, revision++, [record]);
      appending.catch(() => {});
    }
  } finally {
    await appending;
  }

  return { stream, ...cutter.summary() };
}

/** Gives the lines in non-empty pages. Trust them only once the iteration has ended. */
export async function* readBulk(
  store: Pick<EventStore, 'read'>,
  ref: BulkRef,
): AsyncIterable<string[]> {
  const hash = createHash('sha256');
  let count = 0;
  let rest = '';

  for await (const page of store.read(ref.stream)) {
    const text = page.map((record) => JSON.parse(record.data) as string).join('');
    const end = text.lastIndexOf('\n') + 1;

    if (end > 0) {
      const whole = rest + text.slice(0, end);
      const lines = whole.slice(0, -1).split('\n');

      hash.update(whole);
      count += lines.length;
      rest = '';
      yield lines;
    }

    rest += text.slice(end);
  }

  if (rest !== '' || count !== ref.lines || hash.digest('hex') !== ref.digest) {
    throw new Error(
      `The stream ${ref.stream} does not match its recorded digest: ` +
        `${ref.lines} lines were written and ${count} were read.`,
    );
  }
}
