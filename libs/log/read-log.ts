import {
  type BulkReference,
  fromRecord,
  LABELING_STREAM,
  type Recorded,
  type Sample,
} from '#events';
import { type EventStore, readBulk, type ReadRange } from '#libs/event-store';

/** The labeling stream, in pages. */
export async function* readLog(store: EventStore, range?: ReadRange): AsyncGenerator<Recorded[]> {
  for await (const page of store.read(LABELING_STREAM, range)) {
    yield page.map(fromRecord);
  }
}

export async function loadSample(store: EventStore, reference: BulkReference): Promise<Sample> {
  const pages: unknown[][] = [];
  for await (const lines of readBulk(store, reference)) {
    pages.push(lines.map((line): unknown => JSON.parse(line)));
  }
  const [header, ...pairs] = pages.flat();
  return { header, pairs } as Sample;
}

async function timeOf(store: EventStore, revision: number): Promise<number> {
  for await (const [event] of readLog(store, { from: revision, to: revision })) {
    return Date.parse(event?.at ?? '');
  }
  return NaN;
}

/** The last revision at or before a time, or -1. The writer never lets the log's times go back. */
export async function revisionAtTime(
  store: EventStore,
  timeMs: number,
  head: number,
): Promise<number> {
  let [before, after] = [-1, head + 1];
  while (after - before > 1) {
    const middle = Math.floor((before + after) / 2);
    if ((await timeOf(store, middle)) <= timeMs) {
      before = middle;
    } else {
      after = middle;
    }
  }
  return before;
}
