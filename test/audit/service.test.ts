import { existsSync } from 'node:fs';
import { readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeBackup } from '#libs/backup';
import { simulate } from '../simulation/index.js';
import { falinks } from '../support/cli.js';
import { parseLines, scratchFolder, textOf } from '../support/files.js';
import { OPERATOR_TOKEN, TestService } from '../support/service.js';
import { historyOf, SMALL_SCENARIO, storeOf, toLines } from './support.js';

// One workspace goes from a simulated log through restore, the service, history, audit and backup.

const world = simulate(SMALL_SCENARIO);
const [batch] = world.samples.keys();
const folder = scratchFolder();
const at = (name: string) => join(folder, name);
const service = new TestService(at('data'), {});
const route = `/api/batches/${batch}`;

beforeAll(async () => {
  await writeFile(at('first.jsonl'), await textOf(writeBackup(await storeOf(world))));
  const restored = await falinks(['restore', at('first.jsonl'), '--data', at('data')]);
  expect(restored.stdout).toContain(world.events.at(-1).hash);
  await service.start();
});

afterAll(async () => {
  await service.stop();
  await rm(folder, { recursive: true, force: true });
});

test('a history from the service verifies its export, and a changed one exits 1', async () => {
  await service.falinks(['history', batch, '-o', at('history.jsonl')]);
  const exported = await service.operator.send('GET', `${route}/export`);
  await writeFile(at('export.json'), exported.text);

  const sound = await falinks(
    ['audit', 'history.jsonl', '--export', 'export.json', '--head', exported.body.head],
    { cwd: folder },
  );
  expect(sound).toMatchObject({ code: 0, stdout: expect.stringContaining('20 labels') });

  const lines = parseLines(await readFile(at('history.jsonl'), 'utf8'));
  await writeFile(at('changed.jsonl'), toLines(lines.filter(({ revision }) => revision !== 40)));
  const changed = await falinks(['audit', at('changed.jsonl')]);
  expect(changed).toMatchObject({ code: 1, stdout: expect.stringContaining('at revision 40.') });

  const other = await falinks(['audit', at('first.jsonl')]);
  expect(other).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('not a Falinks history'),
  });
});

test('a history can be taken as of a revision or a time', async () => {
  const event = world.events.find(({ type }) => type === 'TaskServed');
  const expected = await historyOf(world, event.revision);

  expect(await service.operator.get(`${route}/history?at=${event.revision}`)).toBe(expected);
  expect(await service.operator.get(`${route}/history?at=${event.at}`)).toBe(expected);
});

test.each(['history?', 'timeline?', 'pairs/0/tasks/0/why?person=person-1&'])(
  '%s does not find a batch before its creation',
  async (path) => {
    for (const when of [3, world.events[3].at, '2001-01-01T00:00:00Z']) {
      const { status, body } = await service.operator.send('GET', `${route}/${path}at=${when}`);
      expect([status, body.code]).toEqual([404, 'batch_not_found']);
    }
  },
);

test('the timeline shows no JSON and no page kind', async () => {
  const entries = await service.operator.get(`${route}/timeline?limit=5000`);
  const text = entries.map((entry) => entry.text).join('\n');

  expect(text).not.toMatch(/[{}[\]]|undefined|[a-z]\.[a-z]/);
  expect(text).toMatch(/answered the claim count of .*: it makes 1 claim\./);
  expect(text).toMatch(/answered the evidence check of .*: claim 1 is supported/);
});

test('the timeline comes in pages, and filtered, the same from the service and a file', async () => {
  const ofPair = world.events.filter(({ data }) => data.pair === 1);
  const first = await service.operator.get(`${route}/timeline?pair=1&limit=2`);
  const rest = await service.operator.get(`${route}/timeline?pair=1&after=${first[1].revision}`);
  expect([...first, ...rest].map(({ revision }) => revision)).toEqual(
    ofPair.map(({ revision }) => revision),
  );

  const { conclusion_id } = world.samples.get(batch).pairs[1];
  const { name } = world.state.people.get(ofPair[0].data.person);
  const filter = ['--conclusion', conclusion_id, '--person', name, '--type', 'TaskServed'];
  await writeFile(at('whole.jsonl'), await historyOf(world));
  const live = await service.falinks(['history', 'timeline', batch, ...filter]);
  const filed = await falinks(['history', 'timeline', '--file', at('whole.jsonl'), ...filter]);

  expect(live.stdout).toMatch(new RegExp(`${name} was served the [a-z ]+ of ${conclusion_id}`));
  expect(live.stdout).not.toMatch(/answered/);
  expect(filed.stdout).toBe(live.stdout);
});

test('it says why somebody got a task, and why somebody could not', async () => {
  const escape = world.events.find(({ data }) => data.ground === 'escape');
  const { pair, task, person } = escape.data;
  const ask = (question, who, revision = '') =>
    service.operator.get(
      `${route}/pairs/${pair}/tasks/${task}/${question}?person=${who}${revision && `&at=${revision}`}`,
    );
  const created = world.events.find(({ data }) => data.pair === pair && data.task === task);
  const author = world.state.leases.get(created.data.adjudicates).attempt.person;

  expect(await ask('why', person)).toMatchObject({ revision: escape.revision, ground: 'escape' });
  expect(await ask('why-not', person, escape.revision - 1)).toMatchObject({ obstacle: null });
  expect(await ask('why-not', person, escape.revision)).toMatchObject({ obstacle: 'holds_it' });
  expect(await ask('why-not', person, created.revision)).toMatchObject({
    obstacle: 'withheld',
    text: expect.stringMatching(/reserved .* pair \d+\)/),
  });
  await expect(ask('why', person, escape.revision - 1)).rejects.toThrow(/not_served/);

  const words = ['--person', author, '--pair', String(pair), '--task', String(task)];
  const { stdout } = await service.falinks(['history', 'why-not', ...words]);
  expect(stdout).toMatch(/wrote the response under adjudication/);
});

test.each([
  ['/api/batches/none/history', 404],
  [`${route}/history?at=999999`, 400],
  [`${route}/timeline?type=Nothing`, 400],
  [`${route}/timeline?person=Nobody`, 404],
  [`${route}/timeline?conclusion=none`, 404],
  [`${route}/pairs/999/tasks/0/why?person=person-1`, 404],
  [`${route}/pairs/0/tasks/x/why-not?person=person-1`, 400],
])('%s is refused with %i', async (path, status) => {
  expect((await service.operator.send('GET', path)).status).toBe(status);
});

test('an auditor may read the history but not the backup, and a labeler neither', async () => {
  const statuses = async (role) => {
    const { send } = await service.addPerson(`The ${role}`, role);
    const paths = [`${route}/history`, `${route}/timeline`, '/api/backup'];
    return Promise.all(paths.map(async (path) => (await send('GET', path)).status));
  };

  expect(await statuses('auditor')).toEqual([200, 200, 403]);
  expect(await statuses('labeler')).toEqual([403, 403, 403]);
});

test('a damaged backup is refused before anything is written', async () => {
  const text = await readFile(at('first.jsonl'), 'utf8');
  await writeFile(at('cut.jsonl'), text.slice(0, -30));

  const refused = await falinks(['restore', at('cut.jsonl'), '--data', at('untouched')]);
  expect(refused).toMatchObject({ code: 3, stderr: expect.stringContaining('damaged') });
  expect(existsSync(at('untouched'))).toBe(false);
});

test('a running and a stopped workspace give the same private backup, tokens included', async () => {
  const backUp = (name: string) =>
    falinks(['backup', at(name), '--data', at('data')], {
      env: { FALINKS_OPERATOR_TOKEN: OPERATOR_TOKEN },
    });

  expect(await backUp('running.jsonl')).toMatchObject({ code: 0 });
  await service.kill('SIGTERM');
  expect(await backUp('stopped.jsonl')).toMatchObject({ code: 0 });

  const running = await readFile(at('running.jsonl'), 'utf8');
  expect(await readFile(at('stopped.jsonl'), 'utf8')).toBe(running);
  expect(running).toContain('TokenIssued');
  expect((await stat(at('running.jsonl'))).mode & 0o777).toBe(0o600);
  expect((await readdir(folder)).filter((name) => /unverified/.test(name))).toEqual([]);

  const again = await falinks(['restore', at('running.jsonl'), '--data', at('data')]);
  expect(again).toMatchObject({ code: 3, stderr: expect.stringContaining('not empty') });
});
