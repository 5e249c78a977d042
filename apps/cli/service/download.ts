import { realpath, stat } from 'node:fs/promises';
import { printNote, printPieces } from '../terminal/output.js';

/** A new file takes the place of the old one, which must not happen to a link or a device. */
async function fileBehind(path: string): Promise<string> {
  const existing = await stat(path).catch(() => undefined);
  if (existing && !existing.isFile()) {
    throw new Error(`${path} is not a file. Give the name of one.`);
  }
  return existing ? realpath(path) : path;
}

/** Sends a result to standard output or, whole or not at all, to the file `out`. */
export async function deliver(
  pieces: AsyncIterable<Uint8Array> | Iterable<string> | null,
  out?: string,
): Promise<void> {
  if (out === undefined || out === '-') {
    return printPieces(pieces ?? []);
  }
  const { writeWholeFile } = await import('#libs/files');
  await writeWholeFile(await fileBehind(out), pieces ?? []);
  printNote(`Wrote ${out}.`);
}
