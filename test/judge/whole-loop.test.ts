import { appendFile, readFile, writeFile } from 'node:fs/promises';
import { createApi } from '#libs/client';
import { readDatasetFile } from '#libs/dataset';
import { addSimulatedLabelers, judgeLookup, workUntilDone } from '#libs/simulated-labelers';
import { jsonLines } from '../support/files.js';
import { OPERATOR_TOKEN, startTestService } from '../support/service.js';
import { conclusion, CONVERSATIONS, setUpRig } from './rig.js';

const rig = setUpRig();
let service;

beforeAll(async () => {
  service = await startTestService();
});
afterAll(() => service.stop());

// The first judge splits only at "and", so it passes the five conclusions that join with "but".
const TEXTS = [1, 2, 3, 4, 5].flatMap((number) => [
  `Ana owns ferret ${number}.`,
  `Ana sold car ${number} and walks.`,
  `Ana likes song ${number} but never sings.`,
]);
const trueSplit = ({ conclusion: text }) => ({ propositions: text.split(/ and | but /) });

async function falinks(line) {
  const { code, stdout, stderr } = await service.falinks(line.split(' '), { cwd: rig.folder });
  expect({ code, stderr }).toMatchObject({ code: 0 });
  return stdout;
}

const json = async (line) => JSON.parse(await falinks(`${line} --json`));
const judge = (rest) => json(`judge ${rest} --endpoint ${rig.endpoint.url} --model scripted-1`);

/** The labelers agree with the judge, except that they count claims rightly. */
async function labelAll(dataset) {
  const signIn = (token) => createApi({ url: service.url, token });
  const judged = judgeLookup(await readDatasetFile(rig.path('run1.jsonl')));
  const simulation = { seed: 1, disagreement: 0, judgeError: 0, judge: judged };
  const labelers = await addSimulatedLabelers(signIn(OPERATOR_TOKEN), signIn, 3, simulation);
  await service.operator.post('/api/batches', { dataset, seed: 1, n: 10, responses: 1 });

  const counting = labelers.map((labeler) => ({
    ...labeler,
    answer: (task) =>
      task.kind === 'atomicity.count'
        ? { count: trueSplit(task).propositions.length }
        : labeler.answer(task),
  }));
  await workUntilDone(counting, { inTurns: true });
}

const total = (rows, countOf) => rows.reduce((sum, row) => sum + countOf(row), 0);
const isAtomicity = ({ criterion }) => criterion === 'atomicity';

test('an unjudged file is judged, labeled and reported, and a revised prompt compared', async () => {
  const conclusions = TEXTS.map((text, id) => conclusion({ id, text, source_indices: [1] }));
  await writeFile(rig.path('unjudged.jsonl'), jsonLines([...CONVERSATIONS, ...conclusions]));
  await judge('unjudged.jsonl --out run1.jsonl');
  await labelAll((await json('import run1.jsonl')).id);

  // All 15 were sampled for atomicity, and the 10 judge passes hold 5 errors.
  await falinks('report --out report.json');
  const report = JSON.parse(await readFile(rig.path('report.json'), 'utf8'));
  const atomicity = report.rates.filter(isAtomicity);
  expect(report).toMatchObject({ complete: true, simulated: true, verdicts: { length: 5 } });
  expect(atomicity.map(({ false_pass }) => false_pass.n)).toEqual([8, 2]);
  expect(total(atomicity, ({ false_pass }) => false_pass.events)).toBe(5);
  expect(total(report.rates, (row) => row.false_pass.events + row.false_fail.events)).toBe(5);
  expect(await falinks('judge summary run1.jsonl --report report.json')).toMatch(/^.*SIMULATED/);

  await falinks('export --out export.json');
  await falinks('judge prompts prompts');
  await appendFile(rig.path('prompts/atomicity.txt'), 'A contrast holds two propositions.');
  rig.script.atomicity = trueSplit;
  const rerun = await judge('run1.jsonl --out run2.jsonl --prompts prompts --sample export.json');
  expect(rerun.usage.calls).toBe(15);

  const { results, fixed, broken } = await json('compare run2.jsonl');
  const [open, holdout] = results.filter(isAtomicity);
  expect(total(results, ({ compared }) => compared)).toBe(report.labeled);
  expect([open.fixed + holdout.fixed, total(results, (row) => row.fixed)]).toEqual([5, 5]);
  expect([open.second.accuracy, holdout.second.accuracy, broken]).toEqual([1, 1, []]);
  expect(open.difference.value).toBeCloseTo(open.fixed / 12, 12);
  expect(open.mcnemar_p).toBeCloseTo(2 / 2 ** open.fixed, 12);

  // What it fixed is what the report listed, and so none of the holdout.
  const ids = (list) => list.map(({ conclusion_id }) => conclusion_id);
  expect(ids(fixed)).toEqual(ids(report.disagreements));
  expect(fixed).toHaveLength(open.fixed);
  expect(await falinks('compare run2.jsonl export.json')).toContain(
    'No verdict changed on the compared labels: decontextuality, temporal, entailment, triviality.',
  );
});
