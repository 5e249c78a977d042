const LINES_PER_PIECE = 1_000;

/** The options that send a heading and its records as JSON Lines. */
export async function linesBody(heading: object, records: object[]) {
  const { fileBody } = await import('#libs/client');
  const { Readable } = await import('node:stream');

  function* pieces(): Generator<Uint8Array> {
    const lines = (values: object[]) => values.map((value) => `${JSON.stringify(value)}\n`);
    yield Buffer.from(lines([heading]).join(''));
    for (let start = 0; start < records.length; start += LINES_PER_PIECE) {
      yield Buffer.from(lines(records.slice(start, start + LINES_PER_PIECE)).join(''));
    }
  }
  return fileBody(Readable.from(pieces()));
}
