import { buildReport, compareRun } from '#libs/report';
import { mean, seededRandom } from '#libs/statistics';
import { countBatch, countCell, runOf } from './batches.js';

const ROUNDS = 120;
const SAMPLE_SIZE = 50;
const random = seededRandom(4);

/** Each stratum's conclusions, as their human verdicts. A capital is one that a second run flips. */
const POPULATION = {
  pass: 'f'.repeat(90) + 'F'.repeat(90) + 'P'.repeat(36) + 'p'.repeat(1584),
  fail: 'p'.repeat(20) + 'P'.repeat(20) + 'f'.repeat(160),
};

// Judge and labelers agree on 0.89 of the 2,000; the judge passes 0.9, and the labelers 0.83.
const BY_CHANCE = 0.9 * 0.83 + 0.1 * 0.17;
const TRUE_KAPPA = (0.89 - BY_CHANCE) / (1 - BY_CHANCE);

function drawCell(stratum) {
  const left = [...POPULATION[stratum]];
  const drawn = Array.from({ length: SAMPLE_SIZE }, () =>
    left.splice(Math.floor(random() * left.length), 1).join(),
  );
  const part = countCell(stratum, POPULATION[stratum].length, drawn.join('').toLowerCase());
  part.pairs.forEach((pair, position) => {
    pair.second_run = /[PF]/.test(drawn[position]) ? [3 - pair.judged[0]] : pair.judged;
  });
  return part;
}

const rounds = [];

beforeAll(async () => {
  while (rounds.length < ROUNDS) {
    const parts = [drawCell('pass'), drawCell('fail')];
    const exports = [countBatch(parts)];
    const { results } = await compareRun(exports, runOf(parts.flatMap(({ pairs }) => pairs)));
    rounds.push({ ...buildReport(exports).rates[0], difference: results[0].difference });
  }
});

test.each([
  ['the false-pass rate', 180 / 1800, (row) => row.false_pass],
  ['the false-fail rate', 40 / 200, (row) => row.false_fail],
  ['the human failure rate', 340 / 2000, (row) => row.human_failure],
  ['that rate with MOVER', 340 / 2000, ({ human_failure: rate }) => ({ ...rate, ...rate.mover })],
  ['the paired difference', (90 - 36 + 20) / 2000, (row) => row.difference],
])('%s is unbiased, and its interval covers', (_, truth, estimateOf) => {
  const estimates = rounds.map(estimateOf);
  const errors = estimates.map(({ rate, value }) => (rate ?? value) - truth);
  const standardError = Math.sqrt(mean(errors.map((error) => error ** 2)) / ROUNDS);

  expect(Math.abs(mean(errors))).toBeLessThan(3 * standardError);
  expect(mean(estimates.map(({ low, high }) => +(low <= truth && truth <= high)))).toBeGreaterThan(
    0.91,
  );
});

test("the weighted κ is near the population's, and the unweighted one is not", () => {
  const kappas = rounds.map(({ kappa }) => kappa);
  const covers = ({ low, high }) => +(low <= TRUE_KAPPA && TRUE_KAPPA <= high);

  expect(Math.abs(mean(kappas.map(({ value }) => value)) - TRUE_KAPPA)).toBeLessThan(0.03);
  expect(mean(kappas.map(({ unweighted }) => unweighted)) - TRUE_KAPPA).toBeGreaterThan(0.1);
  expect(mean(kappas.map(({ dirichlet }) => covers(dirichlet)))).toBeGreaterThan(0.91);
  expect(mean(kappas.map(({ bootstrap }) => covers(bootstrap)))).toBeGreaterThan(0.85);
});
