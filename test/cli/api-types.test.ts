import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';

test('the client\'s types are current (if not, run "node apps/cli/generate-api-types.js")', async () => {
  const words = ['apps/cli/generate-api-types.js', '--stdout'];
  const { stdout } = await promisify(execFile)(process.execPath, words);

  expect(await readFile('libs/client/api-types.ts', 'utf8')).toBe(stdout);
});
