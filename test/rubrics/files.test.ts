import fc from 'fast-check';
import { stringify } from 'yaml';
import { readItems, readJudgeOutput, readRubric, rubricDigest } from '#libs/rubrics';
import { jsonLines } from '../support/files.js';
import { RUBRIC, rubricWith, workingFolder } from './support.js';

const scratch = workingFolder();
const rubricFrom = (text) => readRubric(scratch.write('rubric.yaml', text));
const judgeFrom = (records) =>
  readJudgeOutput(scratch.write('judge.jsonl', jsonLines(records)), rubricWith());
const withModel = (model) => ({ judge: { ...RUBRIC.judge, model } });

test('the digest covers every field, known or not', () => {
  const digests = [
    {},
    { id: 'other' },
    { version: 2 },
    { question: 'Is the reply polite!' },
    { scale: 'ordinal', levels: [0, 1] },
    { scale: 'ordinal', levels: [1, 0] },
    { criteria: [] },
    { examples: [{ output: 'Hi', label: 1 }] },
    { guide: 'Be strict.' },
    withModel('judge-2026-02-01'),
    { judge: { ...RUBRIC.judge, prompt: 'Answer.' } },
    { judge: { ...RUBRIC.judge, temperature: 0 } },
  ].map((changes) => rubricDigest(rubricWith(changes)));

  expect(new Set(digests).size).toBe(digests.length);
});

test('the digest ignores how the file is laid out', async () => {
  const entries = fc.shuffledSubarray(Object.entries(RUBRIC), { minLength: 7 });
  const layout = fc.constantFrom(JSON.stringify, stringify, (rubric) =>
    `\ufeff# Tone\n${stringify({ ...rubric, version: '1', examples: null })}`.replaceAll(
      '\n',
      '\r\n',
    ),
  );

  await fc.assert(
    fc.asyncProperty(entries, layout, async (shuffled, write) => {
      const rubric = await rubricFrom(write(Object.fromEntries(shuffled)));
      expect(rubricDigest(rubric)).toBe(rubricDigest(rubricWith()));
    }),
    { seed: 1, numRuns: 20 },
  );
});

test.each([
  ...['latest', 'judge-LATEST', 'judge:latest', 'router/auto', 'opus'].map((model) => [
    withModel(model),
    'judge.model: is an alias',
  ]),
  ...['../up', 'a/b', 'a\\b', '..', 'C:x'].map((id) => [{ id }, 'not a path']),
  [{ scale: 'ordinal' }, 'needs its levels'],
  [{ scale: 'ordinal', levels: [1, '1.0'] }, 'names a level twice'],
  [{ levels: ['pass', 'fail'] }, 'always 0 and 1'],
  [{ question: undefined }, 'question: is missing'],
])('a rubric with %j is refused', async (changes, message) => {
  await expect(rubricFrom(stringify({ ...RUBRIC, ...changes }))).rejects.toThrow(message);
});

test("the judge's labels are read in any spelling, and a retry replaces an invalid answer", async () => {
  const labels = await judgeFrom([
    { run_id: '__proto__', label: 'PASS', model: RUBRIC.judge.model },
    { run_id: 7, label: null },
    { run_id: '7', label: false, digest: rubricDigest(rubricWith()) },
    { run_id: '7', label: '0' },
    { run_id: 'half', label: 0.5 },
    { run_id: 'silent' },
  ]);

  expect([...labels]).toEqual([
    ['__proto__', 1],
    ['7', 0],
    ['half', null],
    ['silent', null],
  ]);
});

test.each([
  [{ run_id: 'r1', label: 0 }, 'line 2, label: run "r1" is 0 here and 1'],
  [{ run_id: 'r2', label: 0, model: 'another' }, 'line 2, model: is "another"'],
  [{ run_id: 'r2', label: 0, digest: 'abc' }, 'line 2, digest: is "abc"'],
  [{ label: 0 }, 'line 2, run_id: is missing'],
])('the judge line %j is refused', async (record, message) => {
  await expect(judgeFrom([{ run_id: 'r1', label: 1 }, record])).rejects.toThrow(message);
});

test.each([
  [{ run_id: 'r1', output: 'b' }, '"r1" is also on line 1'],
  [{ run_id: 'r2' }, 'either "output" or "outputs"'],
  [{ run_id: 'r2', outputs: ['a'] }, 'two outputs'],
  [{ run_id: 'r2', outputs: ['a', 'b'] }, 'mixes'],
])('the item %j is refused', async (record, message) => {
  const path = scratch.write('items.jsonl', jsonLines([{ run_id: 'r1', output: '' }, record]));

  await expect(readItems(path)).rejects.toThrow(message);
});
