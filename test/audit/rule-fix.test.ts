import { execFile } from 'node:child_process';
import { cp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { writeBackup } from '#libs/backup';
import { RULES_VERSION } from '#libs/protocol';
import { simulate } from '../simulation/index.js';
import { falinks } from '../support/cli.js';
import { parseLines, scratchFolder, textOf } from '../support/files.js';
import { takeTurns } from '../support/labeling.js';
import { TestService } from '../support/service.js';
import { exportOf, resealed, SMALL_SCENARIO, storeOf, toLines } from './support.js';

// The next release is a copy of the built code in which a mode needs a lead of two votes.

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const NEXT_VERSION = RULES_VERSION + 1;
const PATCHES = [
  ['protocol/rules.js', /RULES_VERSION = \d+/, `RULES_VERSION = ${NEXT_VERSION}`],
  [
    'protocol/pairs/mode.js',
    'return mode;',
    'return [...countVotes(votes).values()].filter((n) => most - n < 2).length > 1 ? null : mode;',
  ],
  ['auditor/votes.js', 'return most !== second;', 'return !second || most - second >= 2;'],
] as const;

const world = simulate(SMALL_SCENARIO);
const [batch] = world.samples.keys();
const route = `/api/batches/${batch}`;
const oldExport = exportOf(world, batch);
const folder = scratchFolder();
const at = (name: string) => join(folder, name);
const NEXT_CLI = at('apps/cli/bin/falinks.js');
const service = new TestService(at('data'), {});

async function buildNextRelease() {
  for (const part of ['dist', 'apps/cli/bin', 'package.json']) {
    await cp(join(ROOT, part), at(part), { recursive: true });
  }
  await symlink(join(ROOT, 'node_modules'), at('node_modules'), 'junction');

  for (const [file, before, after] of PATCHES) {
    const code = await readFile(at(`dist/libs/${file}`), 'utf8');
    expect(code).toMatch(before);
    await writeFile(at(`dist/libs/${file}`), code.replace(before, after));
  }
}

/** Gives the report of the next release, whatever its exit code. */
async function auditNext(history: string, exported: object) {
  await writeFile(at('history.jsonl'), history);
  await writeFile(at('export.json'), JSON.stringify(exported));

  const words = [NEXT_CLI, 'audit', at('history.jsonl'), '--export', at('export.json'), '--json'];
  const { stdout } = await promisify(execFile)(process.execPath, words).catch((error) => error);
  return JSON.parse(stdout);
}

beforeAll(async () => {
  await buildNextRelease();
  await writeFile(at('backup.jsonl'), await textOf(writeBackup(await storeOf(world))));
  await falinks(['restore', at('backup.jsonl'), '--data', at('data')]);

  // The present release builds the read models that the next one must replace.
  await service.start();
  expect(await service.operator.get(route)).toMatchObject({ status: 'complete' });
  await service.kill('SIGTERM');
  await service.start(NEXT_CLI);
});

afterAll(async () => {
  await service.stop();
  await rm(folder, { recursive: true, force: true });
});

test('the service records the version, rebuilds, and routes the pairs that are now tied', async () => {
  // With two responses, a pair that needed a tiebreak was won by one vote.
  const narrow = new Set(
    world.events
      .filter(({ type, data }) => type === 'TaskCreated' && data.tiebreak)
      .filter(({ data }) => !/split|informativeness/.test(data.page))
      .map(({ data }) => data.pair),
  );
  const added = parseLines(await service.operator.get(`${route}/history`)).filter(
    ({ type, revision }) => type && revision >= world.events.length,
  );
  const routed = added.filter(({ type }) => type === 'TaskCreated').map(({ data }) => data.pair);
  const { status, pairs, resolved } = await service.operator.get(route);

  expect(narrow.size).toBeGreaterThan(0);
  expect(added[0]).toMatchObject({
    type: 'RulesChanged',
    data: { rules: { version: NEXT_VERSION } },
  });
  expect(routed).toEqual(expect.arrayContaining([...narrow]));
  expect([status, pairs - resolved]).toEqual(['open', narrow.size]);
});

test('the audit passes, with an export of either release as of before the fix', async () => {
  expect((await takeTurns(await service.addLabelers(2))).length).toBeGreaterThan(0);
  const history = await service.operator.get(`${route}/history`);
  const past = await service.operator.get(`${route}/export?partial=true&at=${oldExport.revision}`);
  const firstRules = world.events.findIndex(({ type }) => type === 'RulesChanged');

  expect(past.rules).toEqual({ ...oldExport.rules, version: NEXT_VERSION });
  expect(await auditNext(history, past)).toMatchObject({
    findings: [],
    other_rules: { events: world.events.length - firstRules },
    export: { older_rules: false },
  });
  expect(await auditNext(history, oldExport)).toMatchObject({
    findings: [],
    export: { older_rules: true },
  });
});

test('an exposure left out before the fix is still found', async () => {
  const lines = parseLines(await service.operator.get(`${route}/history`));
  const served = lines.find(({ data }) => data?.exposes?.length > 0);
  served.data.exposes = [];

  const { findings } = await auditNext(toLines(resealed(lines)), oldExport);
  expect(findings[0]).toMatchObject({ revision: served.revision, rule: 'exposure_recorded' });
});

test('the older release refuses the workspace', async () => {
  await service.kill('SIGTERM');
  await expect(service.start()).rejects.toThrow(/needs a newer Falinks/);
});
