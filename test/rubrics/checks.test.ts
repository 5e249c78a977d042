import fc from 'fast-check';
import { parseHTML } from 'linkedom';
import { stringify } from 'yaml';
import { check, checkToHtml, compareRuns, readScores, readSuite, suiteSchema } from '#libs/checks';
import { jsonLines } from '../support/files.js';
import { workingFolder } from './support.js';

const scratch = workingFolder();

const SUITE = { threshold: 0.7, min_agreement: '3/3', gates: { accuracy: 0.5, precision: '1/2' } };
const CASES = [
  { id: 'fine-a', label: 'positive', scores: [1, 1, 1] },
  { id: 'fine-b', label: 'positive', scores: [1, 1, 1] },
  { id: 'poor-a', label: 'negative', scores: [0, 0, 0] },
  { id: 'poor-b', label: 'negative', scores: [0, 0, 0] },
  { id: 'wavering', label: 'positive', scores: [1, 0, 1] },
  { id: 'accepted', reviewed: { good: true }, scores: [1, 1, 1] },
  { id: 'refused', reviewed: { good: false }, scores: [0.9, 0.9, 0.9] },
  { id: 'middling', band: [0.3, 0.7], scores: [0.5, 0.5, 0.5] },
  { id: 'nearly', band: [0.6, 0.9], scores: [0.95, 0.95, 0.95] },
];

const withoutScores = (cases) => cases.map(({ scores, ...entry }) => entry);
const checked = (cases, settings = {}) =>
  check(
    suiteSchema.parse({ threshold: 0.7, ...settings, cases: withoutScores(cases) }),
    new Map(cases.filter(({ scores }) => scores).map(({ id, scores }) => [id, scores])),
  );

test('the command names a contradiction, a lost band and an unjudged case, and exits 1', () => {
  scratch.write('suite.yaml', stringify({ ...SUITE, cases: withoutScores(CASES) }));
  scratch.write('new.jsonl', jsonLines(CASES.map(({ id, scores }) => ({ case_id: id, scores }))));
  scratch.write('old.jsonl', jsonLines([{ case_id: 'refused', scores: [0, 0, 0] }]));
  const json = scratch.run('check suite.yaml new.jsonl --json');
  const text = scratch.run('check suite.yaml new.jsonl --against old.jsonl --html check.html');

  expect([json.status, text.status]).toEqual([1, 1]);
  expect(JSON.parse(json.stdout)).toMatchObject({
    contradictions: [{ case_id: 'refused', direction: 'passed_no' }],
    bands: [{ case_id: 'nearly', score: 0.95, side: 'above' }],
    unjudged: ['wavering'],
    straddling: ['wavering'],
    ...{ accuracy: 1, precision: 1, recall: 1, counted: 4 },
    left_out: { suspended: 0, unjudged: 1, calibration: 2, reviewed: 2 },
    readings: { agrees_with_label: { accuracy: { value: 0.5 }, precision: { value: 0.5 } } },
  });
  expect(text.stdout).toContain('Failed: 1 contradiction, 1 lost band, 1 unjudged case.');
  expect(text.stdout).toContain('broken refused');
  expect(scratch.read('check.html')).toContain('passed where the person said no');
});

test.each([
  [{ label: 'positive', scores: [0.7] }, {}, 'right', 0],
  [{ label: 'positive', scores: [1, 0, 1] }, { min_agreement: '2/3' }, 'right', 0],
  [{ label: 'positive', scores: [1, 0] }, { min_agreement: '1/2' }, 'unjudged', 2],
  [{ label: 'positive', scores: [1, 1, null] }, { min_agreement: '3/3' }, 'unjudged', 2],
  [{ label: 'positive' }, { gates: { accuracy: 0.5 } }, 'unjudged', 2],
  [{ label: 'positive', scores: [0] }, {}, 'wrong', 0],
  [{ label: 'positive', scores: [0] }, { gates: { recall: 0.1 } }, 'wrong', 1],
  [{ label: 'positive', scores: [0] }, { gates: { precision: 0.1 } }, 'wrong', 1],
  [{ label: 'negative', scores: [0] }, { gates: { accuracy: 1 } }, 'right', 0],
  [
    { label: 'negative', scores: [0] },
    { gates: { accuracy: 1 }, pass_means: 'agrees_with_label' },
    'wrong',
    1,
  ],
  [{ reviewed: { good: true }, scores: [0.69] }, {}, 'failed_yes', 1],
  [{ reviewed: { good: false }, scores: [1], suspended: 'under review' }, {}, 'suspended', 0],
  [{ band: [0.1, 0.3], scores: [0.2, 0.4] }, {}, 'inside', 0],
  [{ band: [0.3, 0.6], scores: [0.29] }, {}, 'below', 2],
])('%j under %j is %s and exits %d', (entry, settings, outcome, exit_code) => {
  expect(checked([{ id: '__proto__', ...entry }], settings)).toMatchObject({
    exit_code,
    cases: [{ outcome }],
  });
});

test('every case is counted or left out exactly once, and an unjudged one never exits 0', () => {
  const entry = fc.tuple(
    fc.constantFrom({}, ...withoutScores(CASES)),
    fc.array(fc.constantFrom(0, 0.5, 1, null), { maxLength: 4 }),
    fc.boolean(),
  );

  fc.assert(
    fc.property(fc.array(entry, { minLength: 1 }), (entries) => {
      const result = checked(
        entries.map(([kind, scores, suspended], id) => ({
          ...kind,
          id: `${id}`,
          scores,
          suspended,
        })),
      );
      const add = (counts) => Object.values(counts).reduce((sum, count) => sum + count);

      expect(result.counted + add(result.left_out)).toBe(entries.length);
      expect(add(result.matrix)).toBe(result.counted);
      expect(result.exit_code === 0 && result.unjudged.length > 0).toBe(false);
    }),
    { seed: 1 },
  );
});

test('a comparison tests only the labeled cases that both runs judged', async () => {
  const runOf = (scores) =>
    checked(scores.map((votes, id) => ({ id: `${id}`, label: 'positive', scores: votes })));
  const comparison = await compareRuns(
    runOf([...Array(6).fill([0]), [1]]),
    runOf([...Array(6).fill([1]), []]),
  );

  expect(comparison.mcnemar).toMatchObject({ only_before_right: 0, only_after_right: 6 });
  expect(comparison.mcnemar.p).toBeCloseTo(2 / 64, 12);
  expect(comparison.changes.at(-1)).toMatchObject({ change: 'broken', after: 'unjudged' });
});

test("a suite's text stays text in the page", () => {
  const id = '<img src=x onerror=alert(1)>';
  const { document } = parseHTML(checkToHtml(checked([{ id, suspended: id }], { name: id })));

  expect(document.querySelectorAll('img')).toHaveLength(0);
  expect(document.querySelector('details td').textContent).toBe(id);
});

test.each([
  [{ cases: [{ id: 'a', band: [0, 0.5] }] }, 'strictly between 0 and 1'],
  [{ cases: [{ id: 'a', band: [0.6, 0.5] }] }, 'in that order'],
  [{ cases: [{ id: 1 }, { id: '1' }] }, 'id of an earlier case'],
  [{ cases: [{ id: 'a', label: 'positive', band: [0.2, 0.5] }] }, 'more than one'],
  [{ cases: [{ id: 'a', reviewd: { good: true } }] }, 'but has reviewd'],
  [{ gates: { acuracy: 0.9 } }, 'acuracy'],
  [{ min_agreement: '4/3' }, 'min_agreement: must lie between'],
])('a suite with %j is refused', async (changes, message) => {
  const path = scratch.write('bad.yaml', stringify({ ...SUITE, cases: [{ id: 'a' }], ...changes }));

  await expect(readSuite(path)).rejects.toThrow(message);
});

test.each([
  [{ case_id: 'b', scores: [7] }, 'line 2, scores.0: must lie between 0 and 1'],
  [{ case_id: 'b', scores: ['high'] }, 'must be a number'],
  [{ case_id: 'b' }, 'scores: is missing'],
  [{ case_id: 'a', scores: [0] }, 'comes twice'],
])('the scores %j are refused', async (record, message) => {
  const path = scratch.write(
    'bad.jsonl',
    jsonLines([{ case_id: 'a', scores: ['1.0', null] }, record]),
  );

  await expect(readScores(path)).rejects.toThrow(message);
});
