import { randomUUID } from 'node:crypto';
import { appendSurely, type EventStore, NO_STREAM } from '#libs/event-store';

// Any prefix of a chain is a valid log, so a restore says here when it starts and when it ends.
const RESTORE_STREAM = 'restore';

type Marker = 'RestoreStarted' | 'RestoreFinished';

export async function mark(store: EventStore, type: Marker, digest: string): Promise<void> {
  const record = { id: randomUUID(), type, data: JSON.stringify({ digest }), metadata: '{}' };
  await appendSurely(store, RESTORE_STREAM, await store.head(RESTORE_STREAM), [record]);
}

/** The digest of the backup whose restore started and did not end, if there is one. */
export async function unfinishedRestore(store: EventStore): Promise<string | undefined> {
  const head = await store.head(RESTORE_STREAM);
  if (head === NO_STREAM) {
    return undefined;
  }

  for await (const [last] of store.read(RESTORE_STREAM, { from: head })) {
    if (last?.type === 'RestoreStarted') {
      return (JSON.parse(last.data) as { digest: string }).digest;
    }
  }
  return undefined;
}

export async function checkNoUnfinishedRestore(store: EventStore): Promise<void> {
  if ((await unfinishedRestore(store)) !== undefined) {
    throw new Error(
      'A restore into this workspace has not finished. If it was interrupted, run ' +
        '`falinks restore` again with the same backup: it goes on where it stopped.',
    );
  }
}
