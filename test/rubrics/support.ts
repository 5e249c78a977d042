import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { rubricSchema } from '#libs/rubrics';
import { CLI_PATH } from '../support/cli.js';
import { scratchFiles } from '../support/files.js';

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

export function vectors(name) {
  const file = new URL(`../fixtures/vectors/${name}.json`, import.meta.url);
  return JSON.parse(readFileSync(file, 'utf8')).cases;
}

/** Files that last for one test file, and the CLI run among them. */
export function workingFolder() {
  const files = scratchFiles();
  const options = { cwd: files.folder, encoding: 'utf8' } as const;
  const run = (line) => spawnSync(process.execPath, [CLI_PATH, ...line.split(' ')], options);
  return { ...files, run };
}
