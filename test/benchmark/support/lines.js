import { createReadStream } from 'node:fs';

const PAGE_BYTES = 512 * 1024;

/** A JSON Lines file in pages of lines: a baseline must not pay for a promise on each line. */
export async function* pagesOfLines(file) {
  let rest = '';
  for await (const text of createReadStream(file, {
    encoding: 'utf8',
    highWaterMark: PAGE_BYTES,
  })) {
    const lines = (rest + text).split('\n');
    rest = lines.pop();
    yield lines;
  }
}
