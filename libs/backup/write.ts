import { createHash } from 'node:crypto';
import { LABELING_STREAM } from '#events';
import type { EventStore } from '#libs/event-store';
import { TOKEN_STREAM } from '#libs/log';
import { BACKUP_FORMAT, recordLine, streamsNamedBy } from './format.js';
import { checkNoUnfinishedRestore } from './marker.js';

/** A whole workspace as of this moment, in pieces of text. Labeling may go on meanwhile. */
export async function* writeBackup(store: EventStore): AsyncGenerator<string> {
  await checkNoUnfinishedRestore(store);

  const hash = createHash('sha256');
  const heads = new Map<string, number>();
  heads.set(LABELING_STREAM, await store.head(LABELING_STREAM));
  heads.set(TOKEN_STREAM, await store.head(TOKEN_STREAM));

  yield `${JSON.stringify({ falinks: 'backup', format: BACKUP_FORMAT })}\n`;

  // The bulk streams join the list as the labeling stream names them.
  for (const [stream, head] of heads) {
    for await (const page of store.read(stream, { to: head })) {
      const named = stream === LABELING_STREAM ? page.flatMap(streamsNamedBy) : [];
      for (const reference of named) {
        heads.set(reference.stream, Infinity);
      }

      const piece = page.map((record) => recordLine({ stream, ...record })).join('');
      hash.update(piece);
      yield piece;
    }
  }

  yield `${JSON.stringify({ digest: hash.digest('hex') })}\n`;
}
