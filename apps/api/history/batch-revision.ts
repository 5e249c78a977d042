import { fromRecord, LABELING_STREAM } from '#events';
import type { EventStore } from '#libs/event-store';
import { batchIn, notFound } from '#libs/protocol';
import type { AtQuery, WorkspaceService } from '../workspace/index.js';

async function existedAt(store: EventStore, batch: string, revision: number): Promise<boolean> {
  for await (const page of store.read(LABELING_STREAM, { to: revision })) {
    const creations = page.filter(({ type }) => type === 'BatchCreated').map(fromRecord);
    if (creations.some(({ data }) => 'batch' in data && data.batch === batch)) {
      return true;
    }
  }
  return false;
}

/** The revision that `?at=` means. A batch that did not exist then is not found. */
export async function batchRevision(
  workspace: WorkspaceService,
  store: EventStore,
  batch: string,
  query: AtQuery,
): Promise<number> {
  await workspace.writer.read((state) => batchIn(state, batch));
  const revision = await workspace.revisionAt(query);

  if (query.at !== undefined && !(await existedAt(store, batch, revision))) {
    throw notFound('batch', batch);
  }
  return revision;
}
