import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { falinks } from '../support/cli.js';
import { scratchFolder } from '../support/files.js';
import { startStandIn } from './stand-in.js';

let folder;
beforeEach(async () => (folder = scratchFolder()));
afterEach(() => rm(folder, { recursive: true }));

test('the demo completes a batch, whatever the settings name, and leaves only its files', async () => {
  const real = await startStandIn();
  const env = {
    DATABASE_URL: `postgres://127.0.0.1:${real.port}/real`,
    EVENTSTORE_URL: `esdb://127.0.0.1:${real.port}?tls=false`,
    FALINKS_URL: real.url,
    FALINKS_TOKEN: 'real',
    FALINKS_MAX_UPLOAD_MB: '0.001',
    TMPDIR: folder,
  };
  const words = ['demo', '--n', '4', '--disagreement', '20%', '--out', 'out', '--json'];
  const { code, stdout, stderr } = await falinks(words, { env, cwd: folder });
  await real.stop();

  expect({ code, stderr }).toEqual({ code: 0, stderr: expect.stringContaining('simulated') });
  expect(real.connections).toBe(0);
  expect(await readdir(folder)).toEqual(['out']);

  const { files, ...result } = JSON.parse(stdout);
  expect(result).toMatchObject({ simulated: true, status: 'complete', resolved: result.pairs });
  expect(await readFile(files.report, 'utf8')).toContain('Simulated labels');
  expect((await falinks(['audit', files.history, '--export', files.export])).code).toBe(0);

  const { cells, labels } = JSON.parse(await readFile(files.export, 'utf8'));
  const responses = labels.flatMap((label) => label.responses);
  expect(new Set(responses.map(({ kind }) => kind)).size).toBe(9);
  expect(responses.some(({ tiebreak }) => tiebreak)).toBe(true);

  const placeOf = ({ criterion, stratum, partition }) => `${criterion} ${stratum} ${partition}`;
  for (const cell of cells.filter(({ sampled }) => sampled > 0)) {
    const own = labels.filter((label) => placeOf(label) === placeOf(cell));
    expect(own.reduce((sum, { weight }) => sum + weight, 0)).toBeCloseTo(cell.population, 9);
  }
});

test.each([
  [['--disagreement', '20'], 'such as 0.2 or 20%'],
  [['--labelers', '3'], '--labelers must be at least 4'],
  [['absent.jsonl'], 'Cannot read absent.jsonl: there is no such file.'],
])('demo %j is refused before anything is written', async (words, message) => {
  const result = await falinks(['demo', ...words, '--out', join(folder, 'out')], { cwd: folder });

  expect(result).toMatchObject({ code: 3, stdout: '', stderr: expect.stringContaining(message) });
  expect(await readdir(folder)).toEqual([]);
});
