import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createApi } from '#libs/client';
import { EXAMPLE_DATASET_PATH, readDatasetFile } from '#libs/dataset';
import {
  addSimulatedLabelers,
  DeadlockError,
  judgeLookup,
  workUntilDone,
} from '#libs/simulated-labelers';
import { falinks } from '../support/cli.js';
import { OPERATOR_TOKEN, startTestService } from '../support/service.js';

// One workspace, taken through an operator's work in order.

let service;
let labelers;

beforeAll(async () => (service = await startTestService()));
afterAll(() => service.stop());

const signIn = (token) => createApi({ url: service.url, token });
const run = (line, ...more) =>
  service.falinks([...line.split(' '), ...more], { cwd: service.dataFolder });
const save = (name, text) => writeFile(join(service.dataFolder, name), text);
const load = (name) => readFile(join(service.dataFolder, name), 'utf8');

async function text(line, ...more) {
  const result = await run(line, ...more);
  expect(result).toMatchObject({ code: 0 });
  return result.stdout;
}

async function json(line, ...more) {
  return JSON.parse(await text(line, ...more, '--json'));
}

async function refusal(line, ...more) {
  const result = await run(line, ...more);
  expect(result).toMatchObject({ code: 3, stdout: '' });
  return result.stderr;
}

test("--version is the package's", async () => {
  const { version } = JSON.parse(await readFile('package.json', 'utf8'));

  expect((await falinks(['--version'])).stdout).toBe(`${version}\n`);
});

test('a token that is unknown, or not allowed, is named', async () => {
  const { token } = await service.addPerson('Auditor', 'auditor');
  const addWith = (FALINKS_TOKEN) =>
    service.falinks(['people', 'add', 'Eve'], { env: { FALINKS_TOKEN } });

  expect((await addWith('stale')).stderr).toContain('does not accept the token in FALINKS_TOKEN');
  expect((await addWith(token)).stderr).toContain('The token in FALINKS_TOKEN does not allow this');
});

test('import takes a sound file, and names the faults of another while it is still being sent', async () => {
  await save('broken.jsonl', '{"type":"conclusion"}\n'.repeat(500_000));

  expect(await refusal('import broken.jsonl')).toMatch(
    /broken.jsonl was not imported.*\n +line 1\b/,
  );
  expect(await refusal('batch plan')).toContain('There is no dataset yet');
  expect(await json('import', EXAMPLE_DATASET_PATH)).toMatchObject({
    conversations: 12,
    conclusions: 72,
  });
});

test('people are found by a unique name, and their tokens follow their standing', async () => {
  const nameOf = ({ token }) =>
    signIn(token)
      .get('/api/me')
      .then(
        ({ name }) => name,
        ({ code }) => code,
      );
  const first = await json('people add Zoë');
  const second = await json('people token ZOË');
  expect([await nameOf(first), await nameOf(second)]).toEqual(['token_invalid', 'Zoë']);

  expect(await refusal('people add', ' ZOE\u0308')).toContain(`people token ${first.id}`);

  await text('people deactivate Zoë');
  expect(await refusal('people add zoë')).toContain(`people reactivate ${first.id}`);
  expect(await nameOf(second)).toBe('token_invalid');
  expect(await nameOf(await json('people reactivate', first.id))).toBe('Zoë');
  await text('people away Zoë');

  const twin = await json('people add auditor --role auditor --namesake');
  await service.addPerson('Red\u001b[31m', 'auditor');
  expect(await refusal('people deactivate AUDITOR')).toContain(twin.id);

  const [heading, ...rows] = (await text('people list')).trimEnd().split('\n');
  const names = rows.map((row) => row.slice(heading.indexOf('Name')));
  expect(names).toEqual(['Auditor', 'Zoë', 'auditor', 'Red\\u001b[31m']);
  expect(rows[1]).toMatch(/labeler +away/);
});

test('a pilot pins its guide, shows its shortfalls, and can be closed and left out', async () => {
  const ben = await service.addPerson('Ben');
  await save('guide.md', '\uFEFFCount with care.');
  const pilot = await json(
    'batch create --name pilot --pilot-conversations bees --responses 1 --criteria atomicity --guide atomicity=guide.md',
  );
  expect(await service.operator.get(`/api/batches/${pilot.id}/guides`)).toEqual({
    atomicity: 'Count with care.',
  });

  const { revision } = await service.operator.get(`/api/batches/${pilot.id}`);
  await service.operator.post(`/api/people/${ben.id}/deactivate`);
  expect(await refusal('people expose Zoë --dataset example.jsonl')).toContain('--all');
  await text('people expose Zoë --dataset example.jsonl --conversations bees');

  const status = await text('batch status pilot');
  expect(status).toContain('6 routing shortfalls');
  expect(status).toContain('Zoë has been exposed to the source conversation');
  expect(status).toContain('Ben has been deactivated');
  expect((await json(`batch status --at ${revision}`)).shortfalls).toEqual([]);
  expect(await text('batch exposures --person Zoë')).toMatch(/bees +declared/);

  expect(await refusal('export')).toContain('--partial');
  await text('batch close pilot');
  expect((await json('export --partial')).omitted).toHaveLength(6);

  const { cells } = await json('batch plan --leave-out pilot --criteria atomicity');
  expect(cells.reduce((sum, { population }) => sum + population, 0)).toBe(72 - 6);
  expect(await text('batch plan')).toContain('1 active labeler: cannot finish');
});

test('simulated labelers finish a batch, and fail loudly if they must wait for ever', async () => {
  const judge = judgeLookup(await readDatasetFile(EXAMPLE_DATASET_PATH));
  const simulation = { seed: 1, disagreement: 0, judge, judgeError: 0 };
  labelers = await addSimulatedLabelers(signIn(OPERATOR_TOKEN), signIn, 6, simulation);
  await text('batch create --name main -n 3 --criteria atomicity,decontextuality');

  await expect(workUntilDone(labelers.slice(0, 1))).rejects.toThrow(DeadlockError);
  await workUntilDone(labelers);

  const { stdout, stderr } = await run('batch status');
  expect(stderr).toContain('Using the latest batch, main');
  expect(stdout).toMatch(/is complete .*12 of 12 pairs resolved/);
  expect(await text('batch list')).toMatch(/closed .* pilot\n.*complete .* main\n$/);
  expect(await json('batch tasks --page decontextuality.adjudicate')).toHaveLength(12);
  expect(await text('batch resolutions --criterion atomicity --stratum pass --limit 1')).toMatch(
    /pass +pass +count=1\n$/,
  );
});

test("an export is the service's, in the format of the file's extension", async () => {
  const { batch, file } = await json('export main --partition holdout --out labels.csv');
  const path = `/api/batches/${batch}/export`;

  expect((await load(file)).trim()).toBe(
    (await service.operator.get(`${path}?format=csv&partition=holdout`)).trim(),
  );
  expect(await text('export --format jsonl')).toBe(
    await service.operator.get(`${path}?format=jsonl`),
  );
  expect(await refusal('export --out .')).toContain('is not a file');
});

test('reproject previews new rules, and applies them only when told to', async () => {
  const passingCounts = async () =>
    (await service.operator.get('/api/rules')).atomicity_passing_counts;
  await save('typo.yaml', 'atomicity_passing_count: [1]');
  await save('rules.yaml', 'atomicity_passing_counts: [0, 1, 2, 3, 4, 5]');
  expect(await refusal('reproject --rules typo.yaml')).toMatch(
    /typo.yaml.*\n.*atomicity_passing_count/,
  );

  // The three sampled judge failures, with which the labelers agreed.
  expect(await text('reproject --rules rules.yaml')).toMatch(
    /Human verdicts \(3\)\n.*\n(.*atomicity +fail +pass\n){3}/,
  );
  expect(await passingCounts()).toEqual([1]);

  expect(await json('reproject --rules rules.yaml --apply')).toMatchObject({ applied: true });
  expect(await passingCounts()).toEqual([0, 1, 2, 3, 4, 5]);
});

test("one answer can be retracted by its lease, or all of one person's", async () => {
  const [, { id }] = await service.operator.get('/api/batches');
  const [{ pair }] = await service.operator.get(
    `/api/batches/${id}/resolutions?criterion=atomicity`,
  );
  const [lease] = /^ +(\S+) +atomicity.count +answered/m
    .exec(await text(`batch pair ${pair}`))
    .slice(1);
  await text('batch retract', lease, '--reason', 'A slip.');
  expect(await service.operator.get(`/api/batches/${id}`)).toMatchObject({
    status: 'open',
    resolved: 11,
  });

  const [person] = labelers;
  expect(await refusal('people retract --reason Rushed.', person.name)).toContain('--batch');
  await text('people retract --reason Rushed. --batch main', person.name);
  const { people } = await service.operator.get(`/api/batches/${id}`);
  expect(people.find((each) => each.id === person.id).answers).toBe(0);
});
