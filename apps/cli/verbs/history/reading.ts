import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { waitFor } from '../../terminal/waiting.js';

/** Works through a file's bytes, with a progress bar if that takes long. */
export function readWithProgress<Result>(
  label: string,
  path: string,
  work: (bytes: AsyncIterable<Uint8Array>) => Promise<Result>,
): Promise<Result> {
  let done = 0;

  async function* bytes(): AsyncGenerator<Uint8Array> {
    for await (const piece of createReadStream(path) as AsyncIterable<Buffer>) {
      done += piece.length;
      yield piece;
    }
  }

  return waitFor(label, work(bytes()), async () => [done, (await stat(path)).size]);
}
