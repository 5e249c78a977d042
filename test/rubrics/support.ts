import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { rubricSchema } from '#libs/rubrics';

const BIN = fileURLToPath(new URL('../../apps/cli/bin/falinks.js', import.meta.url));

export const RUBRIC = {
  id: 'tone',
  version: 1,
  question: 'Is the reply polite?',
  scale: 'binary',
  criteria: ['greets the customer'],
  examples: [],
  judge: { model: 'judge-2026-01-15', prompt: 'Answer yes or no.' },
};

export const rubricWith = (changes = {}) => rubricSchema.parse({ ...RUBRIC, ...changes });
export const jsonLines = (records) => records.map((record) => JSON.stringify(record)).join('\n');

export function vectors(name) {
  const file = new URL(`../fixtures/vectors/${name}.json`, import.meta.url);
  return JSON.parse(readFileSync(file, 'utf8')).cases;
}

/** A folder that lasts for one test file, and the CLI run in it. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'falinks-rubrics-'));
  afterAll(() => rmSync(folder, { recursive: true }));

  return {
    path: (name) => join(folder, name),
    read: (name) => readFileSync(join(folder, name), 'utf8'),
    write(name, content) {
      writeFileSync(join(folder, name), content);
      return join(folder, name);
    },
    run: (line) =>
      spawnSync(process.execPath, [BIN, ...line.split(' ')], { cwd: folder, encoding: 'utf8' }),
  };
}
