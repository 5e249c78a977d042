import { readFileSync } from 'node:fs';
import * as statistics from '#libs/statistics';

function casesOf(name) {
  const file = new URL(`../../test/fixtures/vectors/${name}.json`, import.meta.url);
  return JSON.parse(readFileSync(file, 'utf8')).cases;
}

function expectClose(actual, expected) {
  if (expected === null) {
    expect(actual).toBeNull();
  } else if (typeof expected === 'number') {
    expect(typeof actual).toBe('number');
    expect(Math.abs(actual - expected)).toBeLessThanOrEqual(1e-9);
  } else {
    Object.entries(expected).forEach(([key, value]) => expectClose(actual[key], value));
  }
}

function pairsOf(input) {
  return input.a.map((judge, index) => ({
    judge,
    human: input.b[index],
    weight: input.weights?.[index],
    stratum: input.strata?.[index],
  }));
}

const named = (name, { value, reason }) => ({ [name]: value, reason });

const COMPUTE = {
  wilson: (input) => statistics.wilsonInterval(input.p, input.n),
  weighted_rate: ({ values, weights }) =>
    statistics.weightedRate(
      values.map((value, index) => ({ event: value === 1, weight: weights[index] })),
    ),
  fleiss_kappa: ({ units }) => named('kappa', statistics.fleissKappa(units)),
  krippendorff_alpha: ({ units }) => named('alpha', statistics.krippendorffAlpha(units)),
  cohen_kappa: ({ levels, ...input }) => ({
    ...named('kappa', statistics.cohenKappa(pairsOf(input), { levels })),
    kappa_quadratic: statistics.cohenKappa(pairsOf(input), { levels, weighting: 'quadratic' })
      .value,
  }),
  ppi_mean: (input) => {
    const labeled = input.human.map((human, index) => ({ human, judge: input.judge[index] }));
    const sample = { labeled, judgeUnlabeled: input.judge_unlabeled };
    return { classical: statistics.ppiClassical(sample), tuned: statistics.ppiTuned(sample) };
  },
  stratified_proportion: ({ strata }) => {
    const result = statistics.stratifiedProportion(strata);
    return { ...result, mover_low: result.low, mover_high: result.high };
  },
};

describe.each(Object.keys(COMPUTE))('%s', (name) => {
  test.each(casesOf(name))('$id: $note', ({ input, expected }) => {
    const actual = COMPUTE[name](input);

    expectClose(actual, expected);
    expect(Boolean(actual.reason)).toBe(Object.values(expected).includes(null));
  });
});

test.each(casesOf('mcnemar'))('$id: $note', async ({ input, expected }) => {
  const actual = await statistics.mcnemar(input.b, input.c);

  expect(Math.abs(actual - expected.p)).toBeLessThanOrEqual(1e-8 * expected.p);
});

test.each(casesOf('kappa_bootstrap'))('$id: $note', ({ input, expected }) => {
  const limits = statistics.kappaBootstrap(pairsOf(input), input);

  expectClose(statistics.cohenKappa(pairsOf(input), input).value, expected.kappa);
  for (const side of ['low', 'high']) {
    expect(limits[side]).toBeGreaterThanOrEqual(expected[`${side}_range`][0]);
    expect(limits[side]).toBeLessThanOrEqual(expected[`${side}_range`][1]);
  }
});
