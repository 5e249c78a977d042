import type { EventData, RecordedEvent } from '@eventstore/db-client';

import type { NewRecord, StoredRecord } from '../port.js';

// The client parses and serializes JSON by itself, which would change spacing, the order of keys
// and long numbers. A text that would not survive this is stored in a form that it leaves alone.

function parseIfItSurvives(text: string): Record<string, unknown> | undefined {
  if (!text.startsWith('{')) {
    return undefined;
  }

  const value = JSON.parse(text) as Record<string, unknown>;
  return JSON.stringify(value) === text ? value : undefined;
}

export function toEvent(record: NewRecord): EventData {
  const { id, type } = record;
  const data = parseIfItSurvives(record.data);

  const metadataText = parseIfItSurvives(record.metadata)
    ? record.metadata
    : JSON.stringify(record.metadata);
  // The client knows bytes only by this very constructor.
  const metadata = new Uint8Array(Buffer.from(metadataText));

  return data
    ? { id, type, metadata, contentType: 'application/json', data }
    : {
        id,
        type,
        metadata,
        contentType: 'application/octet-stream',
        data: Buffer.from(record.data),
      };
}

export function toRecord(event: RecordedEvent): StoredRecord {
  const metadata: unknown = event.metadata ?? {};

  return {
    revision: Number(event.revision),
    id: event.id,
    type: event.type,
    data: event.isJson ? JSON.stringify(event.data) : Buffer.from(event.data).toString(),
    metadata: typeof metadata === 'string' ? metadata : JSON.stringify(metadata),
  };
}
