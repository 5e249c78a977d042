import { z } from 'zod';
import { type BulkReference, type EventRecord, fromRecord } from '#events';
import { samplingStreamsOf } from '#libs/history';

// A backup is JSON Lines: an opening line, every record of every stream as it is stored (the
// labeling stream first), and a closing line with the digest of all those records.

export const BACKUP_FORMAT = 1;

export const openingSchema = z.object({ falinks: z.literal('backup'), format: z.int() });

export const recordSchema = z.strictObject({
  stream: z.string(),
  id: z.string(),
  type: z.string(),
  data: z.string(),
  metadata: z.string(),
});

export const closingSchema = z.strictObject({ digest: z.string() });

export type BackupRecord = z.infer<typeof recordSchema>;

export function recordLine({ stream, id, type, data, metadata }: BackupRecord): string {
  return `${JSON.stringify({ stream, id, type, data, metadata })}\n`;
}

const NAMING_TYPES = new Set(['DatasetImported', 'JudgeLabelsStored', 'BatchCreated']);

export function streamsNamedBy(record: EventRecord): BulkReference[] {
  if (!NAMING_TYPES.has(record.type)) {
    return [];
  }

  const event = fromRecord(record);
  if (event.type === 'JudgeLabelsStored') {
    return [event.data.labels];
  }
  return event.type === 'DatasetImported' ? [event.data.records] : samplingStreamsOf(event);
}
