import { execFile } from 'node:child_process';
import { appendFile, readFile, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { conclusion, CONVERSATIONS, jsonLines, parseLines, setUpRig } from './rig.js';
import { completion, inTurn } from './scripted-endpoint.js';

const rig = setUpRig();

function falinks(line, env = {}) {
  const words = [resolve('apps/cli/bin/falinks.js'), ...line.split(' ')];
  const options = { cwd: rig.folder, env: { PATH: process.env.PATH, ...env } };
  return new Promise((done) => {
    execFile(process.execPath, words, options, (error, stdout, stderr) =>
      done({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

const save = (name, text) => writeFile(rig.path(name), text);
const load = async (name) => parseLines(await readFile(rig.path(name), 'utf8'));
const judge = (rest, env) => falinks(`judge ${rest} --endpoint ${rig.endpoint.url} --json`, env);

beforeEach(() => {
  const texts = ['Ana moved.', 'Ana moved and sings.', 'Ana sings.', 'Ana swims.'];
  const conclusions = texts.map((text, id) =>
    conclusion({ id, text, source_indices: [1], tag: 7 }),
  );
  return save('in.jsonl', jsonLines([...CONVERSATIONS, ...conclusions]));
});

test('nothing is sent until the operator names the endpoint and the model', async () => {
  const env = { OPENAI_BASE_URL: rig.endpoint.url, OPENAI_API_KEY: 'for-another-host' };
  const { code, stderr } = await falinks('judge in.jsonl --out out.jsonl', env);
  expect([code, stderr]).toEqual([3, expect.stringContaining('give --endpoint and --model')]);
  expect((await judge('in.jsonl --out ./in.jsonl --model m')).stderr).toContain('is also read');
  expect(rig.endpoint.calls).toEqual([]);
});

test('a run, its summary, and a rerun with an edited prompt on a sample', async () => {
  const env = {
    OPENAI_API_KEY: 'for-another-host',
    OPENAI_ORG_ID: 'for-another-host',
    OPENAI_CUSTOM_HEADERS: 'x-key: for-another-host',
  };
  const first = JSON.parse((await judge('in.jsonl --out one.jsonl --model m', env)).stdout);
  expect(JSON.stringify(rig.endpoint.calls)).not.toContain('for-another-host');
  expect(
    first.summary.raw_judge_averages.figures.map(({ criterion, value }) => [criterion, value]),
  ).toEqual([
    ['decontextuality', 0],
    ['temporal', 0],
    ['temporal', null],
    ['atomicity', 0.25],
    ['entailment', 0],
    ['triviality', 0],
    ['economy', null],
    ['coverage', 1],
    ['redundancy', 0],
    ['redundancy', 0.25],
  ]);
  expect(await load('one.answer-keys.jsonl')).toHaveLength(1);

  const human_failure = { rate: 0.31, low: 0.2, high: 0.45 };
  const rates = [{ criterion: 'atomicity', partition: 'holdout', tier: null, human_failure }];
  await save('report.json', JSON.stringify({ batch: 'b', rates }));
  const { stdout } = await falinks('judge summary one.jsonl --report report.json');
  expect(stdout).toMatch(/^Corrected.*\n.*31.0% +\(20.0% to 45.0%\)\n\nRaw.*not estimates/);

  await falinks('judge prompts mine');
  await appendFile(rig.path('mine/atomicity.txt'), 'Count with care.');
  const pair = (conclusion_id) => ({ conclusion_id, criterion: 'atomicity' });
  await save('export.json', JSON.stringify({ labels: [pair('1')], omitted: [pair('3')] }));
  const rerun = 'one.jsonl --out two.jsonl --model m --prompts mine --sample export.json';
  const second = JSON.parse((await judge(rerun, { FALINKS_JUDGE_API_KEY: 'named' })).stdout);

  expect(second.usage.calls).toBe(2);
  expect(rig.endpoint.calls.at(-1).headers.authorization).toBe('Bearer named');
  expect(rig.endpoint.calls.at(-1).body.messages[0].content).toContain('Count with care.');
  const changed = second.summary.judges.filter(
    (each, index) => each.prompts_digest !== first.summary.judges[index].prompts_digest,
  );
  expect(changed.map(({ criterion }) => criterion)).toEqual(['atomicity']);
  expect((await load('two.jsonl')).at(-1).tag).toBe(7);
});

test("a rubric's judge labels items, and scores them several times for a check", async () => {
  const rubric = { id: 'notes', version: 1, question: 'How complete?', scale: 'ordinal' };
  const model = { model: 'scripted-1', prompt: 'Rate the note.', temperature: 0.5 };
  await save('rubric.yaml', JSON.stringify({ ...rubric, levels: [1, 2, 3, 4, 5], judge: model }));
  await save('items.jsonl', jsonLines([{ run_id: 'a', output: 'Done.', variant: 'new' }]));
  const vote = (label) => ({ rationale: 'Why.', label });
  rig.script.rubric = inTurn(vote('5'), vote(4), vote('9'), completion({ refusal: 'No.' }));

  await judge('rubric rubric.yaml items.jsonl --out labels.jsonl');
  expect(await load('labels.jsonl')).toMatchObject([{ run_id: 'a', label: 5, rationale: 'Why.' }]);
  expect(rig.endpoint.calls[0].body).toMatchObject({ model: 'scripted-1', temperature: 0.5 });
  expect(rig.endpoint.shown('rubric')).toEqual([{ input: null, output: 'Done.' }]);

  await judge(
    'scores rubric.yaml items.jsonl --out scores.jsonl --times 4 --attempts 1 --concurrency 1',
  );
  expect(await load('scores.jsonl')).toMatchObject([
    { case_id: 'a', scores: [1, 0.75, null, null] },
  ]);
  await save('suite.yaml', 'threshold: 0.7\ncases: [{id: a, label: positive}]');
  const check = await falinks('check suite.yaml scores.jsonl --json');
  expect(JSON.parse(check.stdout).contradictions).toEqual([]);
});
