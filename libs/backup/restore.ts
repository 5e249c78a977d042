import {
  appendSurely,
  type EventStore,
  MAX_APPEND_BYTES,
  NO_STREAM,
  recordBytes,
  type StoredRecord,
} from '#libs/event-store';
import type { Bytes } from '#libs/files';
import { mark, unfinishedRestore } from './marker.js';
import { BackupReader } from './reader.js';
import type { BackupSummary } from './verify.js';

async function begin(store: EventStore, { streams, digest }: BackupSummary): Promise<void> {
  const unfinished = await unfinishedRestore(store);
  if (unfinished === digest) {
    return;
  }

  if (unfinished !== undefined) {
    throw new Error(
      'This workspace holds the unfinished restore of another backup. Finish that one, or ' +
        'restore into a new workspace.',
    );
  }
  for (const stream of streams) {
    if ((await store.head(stream)) !== NO_STREAM) {
      throw new Error('This workspace is not empty. Restore into a new data folder or workspace.');
    }
  }
  await mark(store, 'RestoreStarted', digest);
}

/** Copies what the store lacks of a stream, in appends as large as are allowed. */
async function copyStream(store: EventStore, reader: BackupReader, stream: string): Promise<void> {
  let head = await store.head(stream);
  let pending: StoredRecord[] = [];
  let bytes = 0;

  async function flush(): Promise<void> {
    await appendSurely(store, stream, head, pending);
    head += pending.length;
    pending = [];
    bytes = 0;
  }

  for await (const page of reader.read(stream)) {
    for (const record of page.filter(({ revision }) => revision > head)) {
      const size = recordBytes(record);
      if (bytes + size > MAX_APPEND_BYTES) {
        await flush();
      }

      pending.push(record);
      bytes += size;
    }
  }
  await flush();
}

/**
 * Writes a backup that `verifyBackup` has passed into an empty workspace, or goes on with an
 * interrupted restore of the same backup. Until it ends, the service refuses to start.
 */
export async function restoreBackup(
  store: EventStore,
  bytes: Bytes,
  verified: BackupSummary,
): Promise<void> {
  await begin(store, verified);

  const reader = new BackupReader(bytes);
  for (const stream of verified.streams) {
    await copyStream(store, reader, stream);
  }

  await reader.nextStream();
  if (reader.digest !== verified.digest) {
    throw new Error('The backup changed while it was restored. Restore it into a new workspace.');
  }
  await mark(store, 'RestoreFinished', verified.digest);
}
