import { batchIn, notFound } from '#libs/protocol';
import { type ReadModels, selectBatch } from '#projections';
import type { AtQuery, WorkspaceService } from '../workspace/index.js';

/** The revision that `?at=` means. A batch that did not exist then is not found. */
export async function batchRevision(
  workspace: WorkspaceService,
  models: ReadModels,
  batch: string,
  query: AtQuery,
): Promise<number> {
  await workspace.writer.read((state) => batchIn(state, batch));
  const revision = await workspace.revisionAt(query);

  if (query.at !== undefined) {
    const head = workspace.writer.durableRevision;
    const { created_revision } = await models.read(head, (tables) => selectBatch(tables, batch));
    if (created_revision > revision) {
      throw notFound('batch', batch);
    }
  }
  return revision;
}
