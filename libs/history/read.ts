import { createHash } from 'node:crypto';
import {
  type BulkReference,
  FORMAT_VERSION,
  type PopulationEntry,
  type Recorded,
  type Sample,
  type SampledPair,
  type SampleHeader,
} from '#events';
import {
  type Bytes,
  describeFault,
  InputError,
  isJsonObject,
  type JsonObject,
  readJsonRecords,
  type RecordPage,
} from '#libs/files';
import { BrokenChain, Chain } from './chain.js';
import { MemberCounter } from './members.js';

const EVENT_FIELDS = new Set(
  'revision id type format at actor command idempotency previous hash data'.split(' '),
);

/** An event whose place in the chain is verified. `BatchCreated` comes with what it names. */
export interface HistoryEntry {
  event: Recorded;
  sample?: Sample;
  population?: PopulationEntry[];
}

function isEventLine(line: JsonObject): boolean {
  return 'previous' in line || ('revision' in line && 'hash' in line);
}

function isHeadLine(line: JsonObject): boolean {
  return 'head' in line && Object.keys(line).length === 2;
}

class HistoryParser {
  readonly chain = new Chain();
  readonly members = new MemberCounter();
  ended = false;
  /** The lines of the streams that the next event must name. */
  private readonly streams = new Map<unknown, unknown[]>();

  parse(line: JsonObject): HistoryEntry | undefined {
    if (this.ended) {
      throw this.chain.broken('The file goes on after its last line.');
    }
    if (this.members.repeatsKey(line)) {
      throw this.chain.broken('A line gives the same key twice: it was changed.');
    }
    if (isEventLine(line)) {
      return this.entry(line);
    }

    if (isHeadLine(line)) {
      this.end(line);
    } else if ('line' in line && Object.keys(line).length === 2) {
      const lines = this.streams.get(line.stream) ?? [];
      lines.push(line.line);
      this.streams.set(line.stream, lines);
    } else {
      throw this.chain.broken('A line that is no part of a history stands in its place.');
    }
    return undefined;
  }

  private entry(line: JsonObject): HistoryEntry {
    if (!isJsonObject(line.data) || Object.keys(line).some((name) => !EVENT_FIELDS.has(name))) {
      throw this.chain.broken('The event has gained or lost a field: it was changed.');
    }

    const event = line as unknown as Recorded;
    this.chain.link(event);
    if (event.format > FORMAT_VERSION) {
      throw new InputError(`This history is in format ${event.format}: it needs a newer Falinks.`);
    }

    const entry = event.type === 'BatchCreated' ? this.withSampling(event) : { event };
    this.checkNoStrayLines(event.revision);
    return entry;
  }

  private withSampling(event: Recorded & { type: 'BatchCreated' }): HistoryEntry {
    const [header, ...pairs] = this.take(event.data.sample, 'sample');
    const population = this.take(event.data.population, 'population') as PopulationEntry[];
    const sample = { header: header as SampleHeader, pairs: pairs as SampledPair[] };
    return { event, sample, population };
  }

  private take(reference: BulkReference | undefined, what: string): unknown[] {
    const lines = this.streams.get(reference?.stream) ?? [];
    const hash = createHash('sha256');
    for (const line of lines) {
      hash.update(`${JSON.stringify(line)}\n`);
    }

    if (hash.digest('hex') !== reference?.digest) {
      throw new BrokenChain(
        this.chain.revision,
        `The batch's ${what} does not match the digest in this event: a line of it was changed, ` +
          'dropped or moved.',
      );
    }

    this.streams.delete(reference.stream);
    return lines;
  }

  private checkNoStrayLines(revision: number): void {
    if (this.streams.size > 0) {
      throw new BrokenChain(revision, 'Lines of a sample stand before it that it does not name.');
    }
  }

  private end({ head, revision }: JsonObject): void {
    if (head !== this.chain.head || revision !== this.chain.revision) {
      const isShort = typeof revision === 'number' && revision > this.chain.revision;
      throw isShort
        ? this.chain.broken(`The events stop here, but the last line declares ${revision}.`)
        : new BrokenChain(this.chain.revision, 'The last line declares another head than this.');
    }

    this.checkNoStrayLines(this.chain.revision + 1);
    this.ended = true;
  }
}

function* entriesOf(parser: HistoryParser, { records, faults }: RecordPage) {
  const [fault] = faults;

  for (const { line, value } of records) {
    if (line > (fault?.line ?? Infinity)) {
      break;
    }

    const entry = parser.parse(value);
    if (entry) {
      yield entry;
    }
  }

  if (fault) {
    throw parser.chain.broken(`The file is cut off or damaged at ${describeFault(fault)}`);
  }
}

function notAHistory(): InputError {
  return new InputError(
    'This file is not a Falinks history: it opens with no event. `falinks history` writes one.',
  );
}

/**
 * Reads and verifies a history, page by page. A page must be used up before the next is asked for.
 *
 * @throws BrokenChain at the first revision at fault.
 * @throws InputError when the file is no history at all.
 */
export async function* readHistory(bytes: Bytes): AsyncGenerator<Iterable<HistoryEntry>> {
  const parser = new HistoryParser();
  let isHistory = false;

  try {
    for await (const page of readJsonRecords(parser.members.watch(bytes))) {
      // A history whose first line is damaged is still known by the lines after it.
      isHistory ||= page.records.some(({ value }) => isEventLine(value));
      if (!isHistory && page.records.length + page.faults.length > 0) {
        throw notAHistory();
      }

      yield entriesOf(parser, page);
    }
  } catch (error) {
    // A cut can fall inside a character, and damage can leave bytes that are no text.
    if (error instanceof InputError && isHistory) {
      throw parser.chain.broken(error.message);
    }
    throw error;
  }

  if (!isHistory) {
    throw notAHistory();
  }
  if (!parser.ended) {
    throw parser.chain.broken('The file is cut off: its last line is missing.');
  }
}
