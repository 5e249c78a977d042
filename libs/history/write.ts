import { CHAIN_START, type EventRecord, fromRecord, LABELING_STREAM } from '#events';
import { type EventStore, readBulk } from '#libs/event-store';
import { samplingStreamsOf } from './chain.js';

/** The stored texts go out as they are, so the hash still covers exactly what is read. */
function eventLine({ revision, id, type, data, metadata }: EventRecord): string {
  const opening = JSON.stringify({ revision, id, type }).slice(0, -1);
  return `${opening},${metadata.slice(1, -1)},"data":${data}}\n`;
}

async function* samplingLines(store: EventStore, record: EventRecord): AsyncGenerator<string> {
  for (const reference of samplingStreamsOf(fromRecord(record))) {
    const stream = JSON.stringify(reference.stream);

    for await (const lines of readBulk(store, reference)) {
      yield lines.map((line) => `{"stream":${stream},"line":${line}}\n`).join('');
    }
  }
}

/**
 * A history as JSON Lines, in pieces: every event up to a revision, each batch's sample and
 * population just before the event that names them, and a last line that declares the head.
 */
export async function* writeHistory(store: EventStore, revision: number): AsyncGenerator<string> {
  let last: EventRecord | undefined;

  for await (const page of store.read(LABELING_STREAM, { to: revision })) {
    let piece = '';

    for (const record of page) {
      if (record.type === 'BatchCreated') {
        yield piece;
        piece = '';
        yield* samplingLines(store, record);
      }
      piece += eventLine(record);
      last = record;
    }
    yield piece;
  }

  const head = last ? fromRecord(last).hash : CHAIN_START;
  yield `${JSON.stringify({ head, revision: last?.revision ?? -1 })}\n`;
}
