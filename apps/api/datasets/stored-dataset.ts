import type { DatasetRecord } from '#libs/dataset';
import { readBulk } from '#libs/event-store';
import type { Stores } from '#libs/log';
import type { Dataset } from '#libs/protocol';

/** A dataset's records in pages: all conversations, then all conclusions. */
export async function* readStoredDataset(
  stores: Stores,
  dataset: Dataset,
): AsyncGenerator<DatasetRecord[]> {
  for await (const lines of readBulk(stores.events, dataset.records)) {
    yield lines.map((line) => JSON.parse(line) as DatasetRecord);
  }
}
