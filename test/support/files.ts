import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const jsonLines = (records) => records.map((record) => JSON.stringify(record)).join('\n');

export function parseLines(text: string) {
  return text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}

export async function textOf(pieces: AsyncIterable<string>) {
  let text = '';
  for await (const piece of pieces) {
    text += piece;
  }
  return text;
}

export const scratchFolder = () => mkdtempSync(join(tmpdir(), 'falinks-test-'));

/** Files in a folder that lasts for one test file. */
export function scratchFiles() {
  const folder = scratchFolder();
  afterAll(() => rmSync(folder, { recursive: true }));

  return {
    folder,
    path: (name) => join(folder, name),
    read: (name) => readFileSync(join(folder, name), 'utf8'),
    write(name, content) {
      writeFileSync(join(folder, name), content);
      return join(folder, name);
    },
  };
}
