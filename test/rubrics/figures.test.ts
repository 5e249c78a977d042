import { calibrate, estimate } from '#libs/rubrics';
import { rubricWith, vectors } from './support.js';

function labelsOf(runs, judgeOnly = []) {
  const human = {
    runs: runs.map(({ human: label, weight = 1, ratings }, index) => ({
      runId: `r${index}`,
      weight,
      stratum: '',
      ratings: ratings ?? (label === undefined ? [] : [{ rater: 'ana', label }]),
    })),
    unknownAliases: 0,
    unlabeledRows: 0,
    duplicateRows: 0,
  };
  const judged = [...runs.map(({ judge }) => judge), ...judgeOnly];
  return [
    human,
    new Map(judged.flatMap((label, index) => (label === undefined ? [] : [[`r${index}`, label]]))),
  ];
}

const repeat = (count, run) => Array(count).fill(run);
const runsOf = ([bothPass, falsePass, falseFail, bothFail], passWeight = 1) => [
  ...repeat(bothPass, { judge: 1, human: 1, weight: passWeight }),
  ...repeat(falsePass, { judge: 1, human: 0, weight: passWeight }),
  ...repeat(falseFail, { judge: 0, human: 1 }),
  ...repeat(bothFail, { judge: 0, human: 0 }),
];
const calibrated = (...labels) => calibrate(rubricWith(), ...labelsOf(...labels));
const estimated = (...labels) => estimate(rubricWith(), ...labelsOf(...labels));

test.each(vectors('kappa_bootstrap'))('calibration matches $id: $note', ({ input, expected }) => {
  const scale = input.weighting === 'quadratic' ? 'ordinal' : 'nominal';
  const runs = input.a.map((judge, at) => ({
    judge,
    human: input.b[at],
    weight: input.weights?.[at],
  }));
  const result = calibrate(rubricWith({ scale, levels: input.levels }), ...labelsOf(runs));

  expect(result.kappa).toBeCloseTo(expected.kappa, 9);
  expect(result.low).toBeGreaterThanOrEqual(expected.low_range[0]);
  expect(result.low).toBeLessThanOrEqual(expected.low_range[1]);
});

test.each([
  [[70, 5, 5, 70], 'usable', 'usable'],
  [[40, 10, 10, 40], 'provisional', 'provisional'],
  [[147, 0, 0, 3], 'provisional', 'usable'],
  [[50, 25, 25, 50], 'unusable', 'unusable'],
  [[150, 0, 0, 0], 'unusable', 'unusable'],
])('the table %j is %s, and %s by the bootstrap alone', (table, status, bootstrap_status) => {
  expect(calibrated(runsOf(table))).toMatchObject({ status, bootstrap_status });
});

test('the first rater by name who labeled a run is its reference', () => {
  const rated = (judge, ...ratings) => ({
    judge,
    ratings: ratings.map(([rater, label]) => ({ rater, label })),
  });
  const result = calibrated([
    rated(1, ['zoe', 0], ['émile', 1]),
    rated(0, ['zoe', 1], ['émile', 0]),
    rated(1, ['zoe', 1]),
    rated(null, ['zoe', 1]),
    rated(undefined, ['zoe', 1]),
  ]);

  expect(result).toMatchObject({ kappa: 1, n: 3, rater_kappa: -1, overlap: 2 });
  expect(result.left_out).toMatchObject({ invalid_judge_answers: 1, unjudged_runs: 1 });
  expect(result.curve).toMatchObject([
    { label: 0, n: 1, human_mean: 0 },
    { label: 1, n: 2, human_mean: 1 },
  ]);
});

test('weights take away the status that oversampled failures would give', () => {
  expect(calibrated(runsOf([92, 8, 8, 92])).status).toBe('usable');
  expect(calibrated(runsOf([92, 8, 8, 92], 19)).status).toBe('unusable');
});

test('a weight of its own for each run does not collapse the interval', () => {
  const runs = runsOf([20, 4, 4, 20]).map((run, index) => ({ ...run, weight: 1 + index / 1000 }));
  const { low, high } = calibrated(runs);

  expect(high - low).toBeGreaterThan(0.3);
});

test('a sample that was picked by verdict and has no weights is pointed out', () => {
  const runs = runsOf([46, 4, 4, 46]);

  expect(calibrated(runs, repeat(900, 1)).warnings).toEqual([expect.stringMatching(/weight/)]);
  expect(calibrated(runs, [...repeat(450, 1), ...repeat(450, 0)]).warnings).toEqual([]);
});

const onScale = ({ input, expected }) =>
  [...input.judge, ...input.judge_unlabeled].every(Number.isInteger) &&
  expected.tuned.low < expected.tuned.high;

test.each(vectors('ppi_mean').filter(onScale))(
  'the estimate matches $id',
  ({ input, expected }) => {
    const rubric = rubricWith({ scale: 'ordinal', levels: [0, 1, 2, 3, 4, 5] });
    const runs = input.human.map((human, index) => ({ human, judge: input.judge[index] }));
    const result = estimate(rubric, ...labelsOf(runs, input.judge_unlabeled));

    for (const name of ['estimate', 'low', 'high', 'lambda']) {
      expect(result[name]).toBeCloseTo(expected.tuned[name], 9);
    }
  },
);

test('human labels that are all alike give a Wilson interval, not one of no width', () => {
  const result = estimated(runsOf([18, 0, 2, 0]), [1, 0, 1]);

  expect(result).toMatchObject({ estimate: 1, high: 1, judge_mean: 20 / 23 });
  expect(result.low).toBeCloseTo(20 / (20 + 3.841459), 6);
});

test('a weighted sheet gives the stratified estimate, even if a stratum is half labeled', () => {
  const unlabeled = repeat(25, { judge: 1, weight: 18 });

  for (const runs of [runsOf([40, 10, 5, 45], 18), [...runsOf([20, 5, 5, 45], 18), ...unlabeled]]) {
    const result = estimated(runs);
    expect(result.method).toBe('stratified');
    expect(result.estimate).toBeCloseTo((900 * 0.8 + 50 * 0.1) / 950, 12);
  }
});

test('levels that are words count by position, and a nominal scale has no mean', () => {
  const levels = ['poor', 'fair', 'good'];
  const labels = labelsOf(
    ['poor', 'good', 'good', 'fair'].map((human) => ({ human, judge: 'fair' })),
  );

  expect(estimate(rubricWith({ scale: 'ordinal', levels }), ...labels).estimate).toBe(1.25);
  expect(() => estimate(rubricWith({ scale: 'nominal', levels }), ...labels)).toThrow('no mean');
});
