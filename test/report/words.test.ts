import {
  buildReport,
  compareRun,
  comparisonMarkdown,
  comparisonSummary,
  reportHtml,
  reportMarkdown,
  reportSummary,
} from '#libs/report';
import { kappaInWords, percent } from '../../libs/report/render/words.js';
import { countBatch, countCell, runOf } from './batches.js';

const SIMULATED = 'Simulated labels: a program drew them';
const passes = countCell('pass', 40, 'pppf');

test.each([
  ['Simulated labeler 1', true],
  ['Ana', false],
])('every format says whether the labels of %s are simulated', async (name, simulated) => {
  const exports = [countBatch([passes], { names: { a: name } })];
  const report = buildReport(exports);
  const comparison = await compareRun(exports, runOf(passes.pairs));
  const texts = [
    await reportHtml(report),
    reportMarkdown(report),
    reportSummary(report),
    comparisonMarkdown(comparison),
    comparisonSummary(comparison),
  ];

  expect([report.simulated, comparison.simulated]).toEqual([simulated, simulated]);
  expect(texts.map((text) => text.includes(SIMULATED))).toEqual(texts.map(() => simulated));
});

test('rounding turns no share into none or all, and lifts no κ to the bar', () => {
  const shares = [0, 0.0001, 0.25, 0.9999, 1 - 1e-15];
  expect(shares.map(percent)).toEqual(['0%', '0.1%', '25%', '99.9%', '100%']);
  expect([0.5, 0.598, 0.6, 0.604].map(kappaInWords)).toEqual(['0.50', '0.59', '0.60', '0.60']);
});

test('a judge without failures lacks conclusions to label, not labels', () => {
  const summary = reportSummary(buildReport([countBatch([passes])]));
  expect(summary).toMatch(/Failures that should pass +no such conclusions/);
});

test('a comparison warns when it lists the holdout', async () => {
  const holdout = countCell('pass', 10, 'pf', { partition: 'holdout' });
  const run = runOf(holdout.pairs.map((pair) => ({ ...pair, second_run: [2] })));
  const summary = async (options) =>
    comparisonSummary(await compareRun([countBatch([holdout])], run, options));

  expect(await summary({ partition: 'holdout' })).toContain('do not revise the prompt on them');
  expect(await summary({})).not.toContain('pass-holdout');
});
