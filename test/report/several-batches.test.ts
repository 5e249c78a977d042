import { buildReport } from '#libs/report';
import { countBatch, countCell, nearly, smallBatch } from './batches.js';

const first = countBatch([countCell('pass', 100, 'pppf')], { scope: ['x', 'y'] });
const second = (letters, cell = {}, batch = {}, population = 100) =>
  countBatch([countCell('pass', population, letters, cell)], {
    ...{ batch: 'two', revision: 2, scope: ['y', 'x'] },
    ...batch,
  });
const falsePass = (exports) => buildReport(exports).rates[0].false_pass;

test('datasets that share no conclusion are pooled, each with its own weights', () => {
  const other = second('ff', { prefix: 'new ' }, { dataset: 'second', scope: ['z'] }, 10);
  const report = buildReport([first, other]);

  expect(report.cells.map(({ weight }) => weight)).toEqual([25, 5]);
  expect(report.rates[0].false_pass).toMatchObject(
    nearly({ rate: 35 / 110, n: 6, n_eff: 110 ** 2 / (4 * 625 + 2 * 25) }),
  );
  expect(report.labelers).toMatchObject([{ id: 'a', answers: 6 }]);
});

test('a pilot and the rest of its dataset are pooled too', () => {
  const rest = second('ff', { firstId: 4 }, { scope: ['z'] });
  expect(falsePass([first, rest]).rate).toBeCloseTo(125 / 200);
});

test('samples of one dataset are merged and weighed again, in any order', () => {
  const exports = [first, second('ffp', { firstId: 3 })];
  const report = buildReport(exports);

  expect(report.cells).toMatchObject(nearly([{ population: 100, resolved: 6, weight: 100 / 6 }]));
  expect(report.rates[0].false_pass).toMatchObject(nearly({ rate: 2 / 6, n: 6, n_eff: 6 }));
  expect(report).toMatchObject({ relabeled: 1, conflicting: 0 });
  expect(buildReport(exports.toReversed())).toEqual(report);
});

test('of two labels on one pair the later counts, and any label stands over none', () => {
  const later = buildReport([first, second('f???', { seconds: 99 })]);

  expect(later).toMatchObject({ complete: true, relabeled: 1, conflicting: 1 });
  expect(later.rates[0].false_pass.rate).toBe(0.5);
  expect(falsePass([first, second('f', { seconds: 1 })]).rate).toBe(0.25);
});

test('an export counts once, however often and in whatever parts it is given', () => {
  const [whole, holdout, rest] = [null, 'holdout', 'non_holdout'].map((partition) =>
    smallBatch({ partition }),
  );
  const report = buildReport([whole]);

  expect(buildReport([holdout, whole, structuredClone(whole)])).toEqual(report);
  expect(buildReport([holdout, rest]).rates).toEqual(report.rates);
});

test.each([
  ['another judge run', second('p', {}, { dataset: 'second' }), /share 2 .*falinks compare/],
  ['a part of the same dataset', second('p', {}, { scope: ['x'] }), /overlapping parts/],
  ['a shared sampled conclusion', second('p', {}, { dataset: 'b', scope: [] }), /share 1 /],
  ['other strata', second('p', {}, {}, 90), /different cells for atomicity/],
  [
    'other rules',
    second('p', {}, { rules: { triviality_max_derivable: 1 } }),
    /rules \(triviality/,
  ],
  ['the batch at another revision', second('p', {}, { batch: 'one' }), /revisions 1 and 2/],
])('%s is refused', (_, other, message) => {
  expect(() => buildReport([first, other])).toThrow(message);
});

test('two judge runs may stand in one report if they label different criteria', () => {
  const text = JSON.stringify(second('p', {}, { dataset: 'second' }));
  const other = JSON.parse(text.replaceAll('"atomicity"', '"tone"'));

  expect(buildReport([first, other]).rates).toMatchObject([
    { criterion: 'atomicity' },
    { criterion: 'tone' },
  ]);
});

test.each([
  ['taken out', first.labels.slice(1)],
  ['repeated', [first.labels[1], ...first.labels.slice(1)]],
])('an export with a label %s is refused', (_, labels) => {
  expect(() => buildReport([{ ...first, labels }])).toThrow(/edited or cut short/);
});
