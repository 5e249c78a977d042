import { printNote, printPieces } from '../terminal/output.js';

/** Sends a result to standard output or, whole or not at all, to the file `out`. */
export async function deliver(pieces: AsyncIterable<Uint8Array>, out?: string): Promise<void> {
  if (out === undefined || out === '-') {
    return printPieces(pieces);
  }
  const { writeWholeFile } = await import('#libs/files');
  await writeWholeFile(out, pieces);
  printNote(`Wrote ${out}.`);
}
