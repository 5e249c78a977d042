import { open } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import type { Api, Schemas } from '#libs/client';
import { waitFor } from '../terminal/waiting.js';

const CAUSES = new Map([
  ['ENOENT', 'there is no such file'],
  ['EACCES', 'permission is denied'],
  ['EISDIR', 'it is a folder'],
]);

/** Names the path and the cause plainly, where Node would name a system call. */
export function unreadable(path: string, error: NodeJS.ErrnoException): Error {
  const cause = CAUSES.get(error.code ?? '');
  return cause ? new Error(`Cannot read ${path}: ${cause}.`, { cause: error }) : error;
}

async function openSource(path: string): Promise<{ stream: Readable; bytes: number }> {
  if (path === '-') {
    return { stream: process.stdin, bytes: 0 };
  }
  const file = await open(path);
  return { bytes: (await file.stat()).size, stream: file.createReadStream() };
}

/** Streams a dataset to the service. `-` stands for standard input. */
export async function uploadDataset(
  api: Api,
  path: string,
  name?: string,
): Promise<Schemas['ImportedDataset']> {
  const { ApiError, fileBody } = await import('#libs/client');
  try {
    const { stream, bytes } = await openSource(path);
    let sent = 0;
    async function* pieces(): AsyncGenerator<Uint8Array> {
      for await (const piece of stream as AsyncIterable<Uint8Array>) {
        sent += piece.length;
        yield piece;
      }
    }

    const importing = api.post('/api/datasets', {
      params: { query: { name } },
      ...fileBody(pieces()),
    });
    const kilobytes = (count: number) => Math.ceil(count / 1000);
    const measure = (): [number, number] => [kilobytes(sent), kilobytes(bytes)];
    return await waitFor(
      bytes > 0 ? 'Importing (kB)' : 'Importing',
      importing,
      bytes > 0 ? measure : undefined,
    ).finally(() => stream.destroy());
  } catch (error) {
    if (error instanceof ApiError && [400, 413].includes(error.status)) {
      const source = path === '-' ? 'Standard input' : path;
      throw new Error(`${source} was not imported. ${error.detail}`, { cause: error });
    }
    throw unreadable(path, error as Error);
  }
}
