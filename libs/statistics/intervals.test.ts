import fc from 'fast-check';
import {
  cohenKappa,
  fleissKappa,
  kappaBootstrap,
  kappaDirichlet,
  median,
  pairedDifference,
  ppiClassical,
  ppiTuned,
  seededRandom,
} from '#libs/statistics';

const BINARY = { levels: [0, 1] };
const repeat = (count, pair) => Array.from({ length: count }, () => pair);
const pairsOf = ([bothPass, falsePass, falseFail, bothFail], passes = {}, fails = {}) => [
  ...repeat(bothPass, { judge: 1, human: 1, ...passes }),
  ...repeat(falsePass, { judge: 1, human: 0, ...passes }),
  ...repeat(falseFail, { judge: 0, human: 1, ...fails }),
  ...repeat(bothFail, { judge: 0, human: 0, ...fails }),
];

// The references are 100,000 draws of Python's gammavariate and betavariate.
test.each([
  ['a balanced table', pairsOf([70, 8, 6, 66]), 0.6977, 0.8859],
  ['perfect agreement on a rare class', pairsOf([146, 0, 0, 4]), 0.6027, 0.9971],
  [
    'strata of judge verdicts',
    pairsOf([46, 4, 5, 45], { weight: 19, stratum: 'pass' }, { weight: 1, stratum: 'fail' }),
    0.2758,
    0.7252,
  ],
])('the Dirichlet interval of %s', (_name, pairs, low, high) => {
  const limits = kappaDirichlet(pairs, BINARY, { draws: 20_000 });

  expect(limits.low).toBeCloseTo(low, 1.7);
  expect(limits.high).toBeCloseTo(high, 1.7);
});

test("κ's intervals do not depend on the order of the items", () => {
  const pairs = pairsOf([9, 3, 2, 8], { weight: 4, stratum: 'pass' });
  const intervals = (items) =>
    [kappaBootstrap, kappaDirichlet].map((interval) => interval(items, BINARY, { draws: 50 }));

  fc.assert(
    fc.property(fc.shuffledSubarray(pairs, { minLength: pairs.length }), (shuffled) => {
      expect(intervals(shuffled)).toEqual(intervals(pairs));
    }),
    { seed: 1, numRuns: 10 },
  );
});

test('the paired difference of one stratum is the Agresti-Min interval', () => {
  const result = pairedDifference([{ population: 900, sampled: 48, onlyFirst: 2, onlySecond: 12 }]);

  // With half an item in each cell: 10/50 ± z · sqrt(15 − 100/50) / 50.
  expect(result.difference).toBeCloseTo(10 / 48, 12);
  expect(result.low).toBeCloseTo(0.058665, 5);
  expect(result.high).toBeCloseTo(0.341335, 5);
});

test('the paired difference weighs its strata, and its interval covers', () => {
  const random = seededRandom(7);
  const draw = (population, breaks, fixes) => {
    const draws = Array.from({ length: 50 }, random);
    const onlyFirst = draws.filter((value) => value < breaks).length;
    const onlySecond = draws.filter((value) => value > 1 - fixes).length;
    return { population, sampled: 50, onlyFirst, onlySecond };
  };
  const truth = 0.9 * (0.02 - 0.1) + 0.1 * (0.4 - 0.05);

  const results = Array.from({ length: 1000 }, () =>
    pairedDifference([draw(9000, 0.1, 0.02), draw(1000, 0.05, 0.4)]),
  );
  const covered = results.filter(({ low, high }) => low <= truth && truth <= high).length;

  expect(results.reduce((sum, result) => sum + result.difference, 0) / 1000).toBeCloseTo(truth, 2);
  expect(covered).toBeGreaterThan(930);
  expect(covered).toBeLessThan(980);
});

test('the median sorts by value', () => {
  expect(median([10, 9, 100]).value).toBe(10);
  expect(median([10, 9, 100, 1]).value).toBe(9.5);
});

test('without further judged items, the tuned mean is that of the human labels', () => {
  const labeled = [1, 1, 1, 0].map((human) => ({ human, judge: human }));

  expect(ppiTuned({ labeled, judgeUnlabeled: [] })).toMatchObject({ estimate: 0.75, lambda: 0 });
});

test.each([
  ['value', median([])],
  ['value', cohenKappa([], BINARY)],
  ['value', fleissKappa([])],
  [
    'value',
    fleissKappa([
      ['a', 'b'],
      ['a', 'b', 'b'],
    ]),
  ],
  ['low', kappaBootstrap(pairsOf([5, 0, 0, 0]), BINARY)],
  ['low', kappaDirichlet(pairsOf([5, 0, 0, 0]), BINARY)],
  ['estimate', ppiTuned({ labeled: [], judgeUnlabeled: [1] })],
  ['estimate', ppiClassical({ labeled: [{ human: 1, judge: 1 }], judgeUnlabeled: [] })],
  ['difference', pairedDifference([{ population: 5, sampled: 0, onlyFirst: 0, onlySecond: 0 }])],
])('an undefined %s is null with a reason (%#)', (name, result) => {
  expect(result).toMatchObject({ [name]: null, reason: expect.any(String) });
});
