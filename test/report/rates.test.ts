import { buildReport, reportHtml, reportMarkdown, reportSummary } from '#libs/report';
import { countBatch, countCell, exportOf, nearly, smallBatch } from './batches.js';

const reportOf = (parts, options = {}) => buildReport([countBatch(parts, options)]);
const rowOf = (parts, options = {}) => reportOf(parts, options).rates[0];
const NOTHING = { rate: null, low: null, high: null, n: 0, reason: 'the denominator is empty' };

describe('a figure that is undefined', () => {
  test('is null with a reason, for an empty denominator and for one category', () => {
    const report = reportOf([countCell('pass', 40, 'pppp'), countCell('fail', 0, '')]);

    expect(report.rates[0]).toMatchObject({
      false_pass: { rate: 0, n: 4, covered_share: 1, bounds: null },
      false_fail: { ...NOTHING, covered_share: null },
      kappa: {
        value: null,
        reason: 'both sides gave one and the same label',
        bootstrap: { low: null, high: null },
        dirichlet: { low: null, high: null },
      },
    });
    expect(report.verdicts).toMatchObject([{ status: 'undecided' }]);
  });

  test('is never NaN, in a batch without one answer', async () => {
    const report = buildReport([smallBatch({ pairs: [] })]);
    const numbers = [];
    JSON.stringify(report, (_, value) => (typeof value === 'number' && numbers.push(value), value));

    expect(numbers.every(Number.isFinite)).toBe(true);
    expect(report.rates.map(({ false_pass }) => false_pass)).toMatchObject(Array(12).fill(NOTHING));
    for (const render of [reportHtml, reportMarkdown, reportSummary]) {
      expect(await render(report)).not.toMatch(/NaN|undefined\b(?!:)|null/);
    }
  });
});

describe('a partial batch', () => {
  test('is weighed by its resolved pairs, and bounded by the omitted ones', () => {
    const row = rowOf([countCell('pass', 100, 'pppppppf??'), countCell('fail', 20, 'ffpf')]);

    expect(row).toMatchObject(
      nearly({
        omitted: 2,
        false_pass: { rate: 1 / 8, n: 8, bounds: { low: 1 / 10, high: 3 / 10 } },
        false_fail: { rate: 1 / 4, bounds: null },
        human_failure: { rate: 27.5 / 120, bounds: { low: 25 / 120, high: 45 / 120 } },
      }),
    );
  });

  test.each(['??', ''])('says what share it covers when a cell holds only "%s"', (letters) => {
    const report = reportOf([countCell('pass', 75, 'pppf'), countCell('fail', 25, letters)]);

    expect(report.rates[0]).toMatchObject(
      nearly({
        false_pass: { covered_share: 1, bounds: null },
        false_fail: { rate: null, covered_share: 0, bounds: { low: 0, high: 1 } },
        human_failure: {
          rate: 0.25,
          covered_share: 0.75,
          bounds: { low: 0.1875, high: 0.4375 },
          mover: { low: null, reason: 'a populated stratum has no label' },
        },
      }),
    );
    expect(report.verdicts[0].reason).toMatch(/cover only 75%/);
  });
});

describe('the MOVER interval', () => {
  test('stands beside a rate over several whole cells', () => {
    const row = rowOf([countCell('pass', 80, 'pppppppppf'), countCell('fail', 20, 'fffffffppp')]);

    // Wilson gives 0.01788 to 0.40415 for 1 of 10, and 0.39678 to 0.89221 for 7 of 10.
    const low = 0.22 - Math.hypot(0.8 * (0.1 - 0.01788), 0.2 * (0.7 - 0.39678));
    const high = 0.22 + Math.hypot(0.8 * (0.40415 - 0.1), 0.2 * (0.89221 - 0.7));
    expect(row.human_failure).toMatchObject(nearly({ rate: 0.22, mover: { low, high } }, 4));
    expect(row.false_pass.mover.low).toBeNull();
  });

  test('is not given for a tier that shares its cells', () => {
    const { rates } = buildReport([smallBatch()]);
    const withMover = (name) => rates.filter((row) => row[name].mover.low !== null);

    expect(withMover('false_pass').map((row) => row.criterion)).toEqual([
      'triviality',
      'triviality',
    ]);
    expect(withMover('human_failure').map((row) => row.tier)).toEqual(Array(8).fill(null));
  });
});

test('a change of rules moves judge verdicts, while strata and weights stay', () => {
  const place = { criterion: 'atomicity', partition: 'non_holdout' };
  const pair = (stratum, judged, human, id) => ({
    ...place,
    ...{ id, stratum, judged: [judged], votes: [{ by: 'a', values: { 0: human } }] },
  });
  const exported = exportOf({
    rules: { atomicity_passing_counts: [1, 2] },
    cells: [
      { ...place, stratum: 'pass', population: 60 },
      { ...place, stratum: 'fail', population: 20 },
    ],
    pairs: [
      pair('pass', 1, 1, 'a'),
      pair('pass', 1, 2, 'b'),
      pair('fail', 2, 3, 'c'),
      pair('fail', 3, 3, 'd'),
    ],
  });

  expect(buildReport([exported]).rates[0]).toMatchObject(
    nearly({
      false_pass: { rate: 10 / 70, n: 3, n_eff: 4900 / 1900, mover: { low: null } },
      false_fail: { rate: 0, n: 1 },
    }),
  );
});

test('a criterion without diagnostics still gets rates and κ', async () => {
  const known = countBatch([countCell('pass', 10, 'pppf'), countCell('fail', 10, 'ff')]);
  const report = buildReport([
    JSON.parse(JSON.stringify(known).replaceAll('"atomicity"', '"tone"')),
  ]);

  // Agreement is 17.5 of 20, and 10 by chance.
  expect(report.rates).toMatchObject(
    nearly([{ criterion: 'tone', false_pass: { rate: 0.25 }, kappa: { value: 0.75 } }]),
  );
  expect(report.diagnostics).toEqual([]);
  expect(await reportHtml(report)).toContain('Tone');
});

describe('the verdict', () => {
  const cells = (passes, fails, options = {}) => [
    countCell('pass', 500, passes, options),
    countCell('fail', 500, fails, options),
  ];
  const [right, rightFails] = ['p'.repeat(40), 'f'.repeat(40)];
  const guessing = 'pf'.repeat(20);

  test.each([
    ['usable', 'a judge that is right 80 times', cells(right, rightFails)],
    ['usable', 'one unresolved pair beside them', cells(`${right}?`, rightFails)],
    ['undecided', 'many unresolved pairs', cells(right + '?'.repeat(30), rightFails)],
    ['undecided', 'a judge that is right 6 times, which the bootstrap passes', cells('ppp', 'fff')],
    ['not_usable', 'a judge that guesses', cells(guessing, guessing)],
    [
      'undecided',
      'a judge that guesses on the holdout alone',
      [...cells(right, rightFails), ...cells(guessing, guessing, { partition: 'holdout' })],
    ],
  ])('is %s for %s', (status, _, parts) => {
    expect(reportOf(parts).verdicts).toMatchObject([{ status }]);
  });

  test('rests on the weighted κ, where the unweighted one would pass', () => {
    const report = reportOf([
      countCell('pass', 9900, 'p'.repeat(180) + 'f'.repeat(20)),
      countCell('fail', 100, 'f'.repeat(200)),
    ]);

    expect(report.rates[0].kappa.unweighted).toBeCloseTo(0.9);
    expect(report.verdicts[0].status).toBe('not_usable');
  });

  test.each(['fix the guide and relabel', 'pending'])(
    'blames no judge while agreement is low: %s',
    (status) => {
      const exported = countBatch(cells(guessing, guessing));
      Object.assign(exported.agreement[0], { status, value: 0.4 });

      expect(buildReport([exported]).verdicts).toMatchObject([
        { status: 'undecided', reason: expect.stringMatching(/labelers disagree/) },
      ]);
    },
  );
});
