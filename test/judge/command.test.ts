import { appendFile, readFile, writeFile } from 'node:fs/promises';
import { readJudgeRunFile } from '#libs/dataset';
import { buildReport, compareRun } from '#libs/report';
import { countBatch, countCell } from '../report/batches.js';
import { falinks as run } from '../support/cli.js';
import { jsonLines, parseLines } from '../support/files.js';
import { conclusion, CONVERSATIONS, setUpRig } from './rig.js';
import { completion, inTurn } from './scripted-endpoint.js';

const rig = setUpRig();

const falinks = (line, env = {}) => run(line.split(' '), { cwd: rig.folder, env });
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

  const cells = [countCell('pass', 3, 'p'), countCell('fail', 1, 'f')];
  Object.assign(cells[0].pairs[0], { id: '3', text: 'Ana swims.' });
  Object.assign(cells[1].pairs[0], { id: '1', text: 'Ana moved and sings.' });
  const exported = countBatch(cells);
  await save('export.json', JSON.stringify(exported));
  await save('report.json', JSON.stringify(buildReport([exported])));
  const { stdout } = await falinks('judge summary one.jsonl --report report.json');
  expect(stdout).toMatch(/^Corrected.*atomicity +non_holdout +25.0% .*\n\nRaw.*not estimates/s);

  await falinks('judge prompts mine');
  await appendFile(rig.path('mine/atomicity.txt'), 'Count with care.');
  rig.script.atomicity = ({ conclusion: text }) => ({ propositions: [text] });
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

  // The made-up batch knows the conclusions by id alone, not their conversation or citations.
  const verdicts = (await load('two.jsonl')).slice(CONVERSATIONS.length);
  await save('verdicts.jsonl', jsonLines(verdicts.map(({ id, judge }) => ({ id, judge }))));
  const secondRun = await readJudgeRunFile(rig.path('verdicts.jsonl'));
  const { broken } = await compareRun([exported], secondRun);
  expect(broken).toMatchObject([{ conclusion_id: '1' }]);
});

test("a summary gives the bounds of a partial report, and refuses another dataset's", async () => {
  const summary = async (letters) => {
    const report = buildReport([countBatch([countCell('pass', 4, letters)])]);
    await save('report.json', JSON.stringify(report));
    return falinks('judge summary in.jsonl --report report.json');
  };

  expect((await summary('ppp?')).stdout).toContain('; 0.0% to 25.0% once labeled');
  expect(await summary('pppf')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('The report is of other conclusions'),
  });
  const { stderr } = await falinks('judge summary in.jsonl --report in.jsonl');
  expect(stderr).toContain("in.jsonl is not a report's JSON");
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
