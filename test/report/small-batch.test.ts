import { exportSchema } from '#libs/export';
import {
  buildReport,
  compareRun,
  comparisonHtml,
  comparisonMarkdown,
  comparisonSchema,
  comparisonSummary,
  reportCsv,
  reportHtml,
  reportMarkdown,
  reportSchema,
  reportSummary,
} from '#libs/report';
import { fixture, nearly, runOf, smallBatch } from './batches.js';

const expected = fixture('expected');
const pairs = fixture('pairs');
const batch = smallBatch();
const report = buildReport([batch]);
const column = (name) => expected.map((row) => row[name]);

describe('a small batch, worked out in Python', () => {
  test('is a complete export, whose report has the declared shape', () => {
    expect(exportSchema.parse(batch).complete).toBe(true);
    expect(reportSchema.parse(JSON.parse(JSON.stringify(report)))).toEqual(report);
  });

  test('matches in every rate and κ', () => {
    expect(report.rates).toMatchObject(nearly(column('rates')));
  });

  test('matches in every diagnostic', () => {
    expect(report.diagnostics).toMatchObject(nearly(column('diagnostics')));
  });

  test('matches in its disagreements and its labelers', () => {
    expect(report.disagreements.map((each) => each.conclusion_id)).toEqual(
      column('disagreements').flat(),
    );
    expect(report.labelers.slice(0, -1)).toMatchObject(nearly(fixture('labelers')));
    expect(report.labelers.at(-1).agreement).toMatchObject({ value: null, n: 0 });
  });

  test('matches in the scores of a second run', async () => {
    const comparison = await compareRun([batch], runOf(pairs));

    expect(comparison.results).toMatchObject(nearly(column('comparison')));
    expect(comparisonSchema.parse(JSON.parse(JSON.stringify(comparison)))).toEqual(comparison);
  });

  test('is not moved by retracted answers', () => {
    const retracted = { by: 'y', status: 'retracted', time: '1999' };
    const values = (pair) => ({ ...(pair.tier ? ['not_required'] : pair.judged) });
    const spoiled = buildReport([
      smallBatch({
        pairs: pairs.map((pair) => ({
          ...pair,
          votes: [{ ...retracted, values: values(pair) }, ...pair.votes],
        })),
      }),
    ]);

    expect(spoiled.diagnostics).toEqual(report.diagnostics);
    expect(spoiled.labelers.filter(({ id }) => id < 'y')).toEqual(report.labelers.slice(0, -1));
  });
});

describe('the holdout', () => {
  async function namedIn(exported, options) {
    const own = buildReport([exported], options);
    const comparison = await compareRun([exported], runOf(pairs), options);
    const outputs = [
      JSON.stringify([own, comparison]),
      ...[reportCsv, reportHtml, reportMarkdown, reportSummary].map((render) => render(own)),
      ...[comparisonHtml, comparisonMarkdown, comparisonSummary].map((render) =>
        render(comparison),
      ),
    ];
    const named = new Set((await Promise.all(outputs)).join('\n').match(/[a-z]+-\d+/g));
    return new Set(pairs.filter(({ id }) => named.has(id)).map(({ partition }) => partition));
  }

  test('has no conclusion in any output, even of an export that holds nothing else', async () => {
    expect(await namedIn(batch, {})).toEqual(new Set(['non_holdout']));
    expect(await namedIn(smallBatch({ partition: 'holdout' }), {})).toEqual(new Set());
  });

  test('is listed when asked for by name', async () => {
    expect(await namedIn(batch, { partition: 'holdout' })).toEqual(new Set(['holdout']));
  });

  test('cannot be reported from an export that leaves it out', () => {
    const limited = smallBatch({ partition: 'non_holdout' });
    expect(() => buildReport([limited], { partition: 'holdout' })).toThrow(
      /leaves out the holdout/,
    );
  });
});
