import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { writeXlsx } from 'hucre/xlsx';
import writeWorkbook from 'write-excel-file/node';
import { sampleItems } from '#libs/protocol';
import { itemSchema, makeSheet, readSheet } from '#libs/rubrics';
import { rubricWith, workingFolder } from './support.js';

const scratch = workingFolder();
const PLAN = { size: 150, seed: 1, raters: ['ana', 'ben'], overlap: 30 };
const HEADER = 'run_id,rater,label\n';

const read = (content, ids = ['r1', 'r2'], rubric = rubricWith()) =>
  readSheet(scratch.write('sheet.csv', content), rubric, ids);
const labelsOf = ({ runs }) =>
  runs.flatMap(({ runId, ratings }) => ratings.map(({ rater, label }) => [runId, rater, label]));
const itemsOf = (count, describe) =>
  Array.from({ length: count }, (_, index) =>
    itemSchema.parse({ run_id: `r${index}`, ...describe(index) }),
  );
const rowsOf = ({ csv }) => parse(csv, { bom: true, columns: true });

describe('reading', () => {
  const CLEAN = [
    ['r1', 'ana', 1],
    ['r2', 'ana', 0],
  ];

  test('every way of saving a sheet gives the same labels', async () => {
    const style = fc.record({
      delimiter: fc.constantFrom(',', ';', '\t', '|'),
      record_delimiter: fc.constantFrom('\n', '\r\n', '\r'),
      quoted: fc.boolean(),
      encoding: fc.constantFrom('plain', 'utf8', 'utf16le'),
      title: fc.constantFrom([], [['Round "2"; labels, March'], []], [['sep=;']]),
      header: fc.constantFrom(['run_id', 'rater', 'label'], ['Run ID', ' RATER', 'Label ']),
      order: fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 }),
      yes: fc.constantFrom('1', '1.0', '1,0', 'Yes', 'TRUE', ' pass\u00a0'),
      no: fc.constantFrom('0', '0.00', 'NO', 'false', 'Fail'),
    });

    await fc.assert(
      fc.asyncProperty(style, async ({ title, header, order, yes, no, encoding, ...options }) => {
        const rows = [
          [...header, 'note'],
          ['r1', 'Ana', yes, 'a; "b",\n\tc'],
          ['', '', '', ''],
          ['r2', 'ana ', no, ''],
        ].map((cells) => order.map((position) => cells[position]));
        const text = stringify([...title, ...rows], { ...options, quoted_match: /\n/ });
        const bytes = encoding === 'plain' ? text : Buffer.from(`\ufeff${text}`, encoding);

        expect(labelsOf(await read(bytes))).toEqual(CLEAN);
      }),
      { seed: 1, numRuns: 150 },
    );
  });

  test('a workbook may have a cover, a title and a tab for each rater', async () => {
    const header = ['Run ID', 'Rater', 'Label'];
    await writeWorkbook([
      { sheet: 'Cover', data: [['Read the guide first.']] },
      { sheet: 'Ana', data: [['Labels'], [], header, [17, 'ana', true], ['r2', 'ana', 0]] },
      { sheet: 'Ben', data: [header, [17, 'ben', 'No']] },
    ]).toFile(scratch.path('sheet.xlsx'));

    expect(labelsOf(await readSheet(scratch.path('sheet.xlsx'), rubricWith(), ['17']))).toEqual([
      ['17', 'ana', 1],
      ['17', 'ben', 0],
      ['r2', 'ana', 0],
    ]);
  });

  test.each([
    ['a far-off cell', [...Array(20_000).fill([]), [...Array(16_000).fill(null), 'stray']]],
    ['a long text in many cells', Array(2500).fill(['long'.repeat(8000)])],
  ])('a small workbook with %s is too large once unpacked', async (_, rows) => {
    const path = scratch.path('large.xlsx');
    await writeWorkbook([['run_id', 'rater', 'label'], ...rows]).toFile(path);

    await expect(readSheet(path, rubricWith(), [])).rejects.toThrow('too large once unpacked');
  });

  const withCell = (column, cell) => [
    {
      name: 'Ana',
      rows: [
        ['run_id', 'rater', 'label', 'weight'],
        ['r1', 'ana', 1, 2],
        ['r2', 'ana', 0, 2],
      ],
      cells: new Map([[`1,${column}`, cell]]),
    },
  ];

  test.each([
    ['row 2, label: "#N/A" is not on the scale', withCell(2, { value: '#N/A', type: 'error' })],
    ['row 2, weight: "#REF!" must be', withCell(3, { value: '#REF!', type: 'error' })],
    ['tab "Ana" has formulas that were never calculated', withCell(3, { formula: '3/2' })],
    [
      'tab "Ben" has no label column',
      [...withCell(2, { value: 1 }), { name: 'Ben', rows: [['run_id', 'rater', 'verdict']] }],
    ],
  ])('a workbook is refused with: %s', async (message, sheets) => {
    await expect(read(await writeXlsx({ sheets }))).rejects.toThrow(message);
  });

  test('a formula that gives an empty text leaves its row unlabeled', async () => {
    const sheets = withCell(2, { formula: 'IF(TRUE,"",1)', formulaResult: '' });

    expect(await read(await writeXlsx({ sheets }))).toMatchObject({ unlabeledRows: 1 });
  });

  test('repeated and unlabeled rows are counted, also in sheets pasted together', async () => {
    const sheet = await read(
      `${HEADER}r1,ana,1\nr2,ana,\nlabel,rater,run_id\nyes,Ana,r1\n0,ana,r2`,
    );

    expect(labelsOf(sheet)).toEqual(CLEAN);
    expect(sheet).toMatchObject({ unlabeledRows: 1, duplicateRows: 1 });
  });

  test.each([
    [`Title\n${HEADER}r1,ana,1\n\nr2,ana,maybe`, 'row 5, label: "maybe" is not on the scale'],
    [`${HEADER}r1,ana,1\nr1,ANA,0`, 'row 3, label: ANA gave run "r1" another label in row 2'],
    [`${HEADER}r1,,1`, 'row 2, rater: is empty'],
    [`${HEADER},ana,1`, 'row 2, run_id: is empty'],
    [`${HEADER}r1,ana,0,5`, 'row 2: has more cells than the header'],
    [`${HEADER}r1,ana,1\nr2,"ana,1\nr3,"ben,1`, 'row 3 has a quotation mark'],
    [`${HEADER}r1,ana,`, 'no labels yet'],
    ['run_id,rater,label,Label\nr1,ana,1,0', 'two label columns'],
    ['run_id,label\nr1,1', 'no header row'],
    ['run_id;rater;label;weight\nr1;ana;1;1,250', 'row 2, weight: "1,250"'],
    ['run_id;rater;label;weight\nr1;ana;1;1.250\nr2;ana;1;2,5', 'row 2, weight: "1.250"'],
    ['run_id,rater,label,weight\nr1,ana,1,0', 'row 2, weight: "0"'],
    ['run_id,rater,label,weight\nr1,ana,1,2\nr1,ben,1,3', 'row 3, weight: is 3'],
    ['run_id,rater,label,weight\nr1,ana,1,2\nr2,ana,1,', 'row 3, weight: is empty'],
    ['PK\x03\x04 cut short', 'not a readable .xlsx'],
  ])('%j is refused', async (content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });

  test.each([
    ['7', ['007'], '007'],
    ['7.0', ['7'], '7'],
    ['100000', ['1e5'], '1e5'],
    ['TRUE', ['true'], 'true'],
    ["'=1+1", ['=1+1'], '=1+1'],
    ["'7", ['7', '007'], '7'],
    ['1234567890123451', ['1234567890123450', '1234567890123451'], '1234567890123451'],
    ['008', ['007', '8a'], '008'],
    ['__proto__', ['__proto__'], '__proto__'],
  ])('the cell %s among %j is run %s', async (cell, ids, runId) => {
    expect(labelsOf(await read(`${HEADER}${cell},ana,1`, ids))).toEqual([[runId, 'ana', 1]]);
  });

  test.each([
    ['7', ['7', '007']],
    ['1.1', ['1.1', '1.10']],
    ['1.00E+05', ['1e5']],
    ['1.23457E+18', ['1234567890123456789']],
    ['1234567890123450000', ['1234567890123456789']],
    ['1234567890123450', ['1234567890123450', '1234567890123451']],
    ['2-Mar', ['MAR2']],
    ['1/2/2026', ['2026-01-02']],
  ])('the cell %s among %j is refused with its row', async (cell, ids) => {
    await expect(read(`${HEADER}${cell},ana,1`, ids)).rejects.toThrow(/row 2, run_id.*spreadsheet/);
  });
});

describe('writing', () => {
  test('the sample is proportional, fixed by its seed and blind to the order of the items', () => {
    const items = itemsOf(1000, (index) => ({ output: 'x', stratum: index < 700 ? 'a' : 'b' }));
    const draw = (from, seed) => sampleItems(from, { size: 150, seed }).map(({ item }) => item);

    expect(new Set(draw(items, 1)).size).toBe(150);
    expect(draw(items, 1).filter(({ stratum }) => stratum === 'a')).toHaveLength(105);
    expect(draw(items.toReversed(), 1)).toEqual(draw(items, 1));
    expect(draw(items, 2)).not.toEqual(draw(items, 1));
    expect(draw(items.slice(0, 40), 1)).toHaveLength(40);
  });

  test('an item in a stratum of one has the same chance as any other', () => {
    const items = itemsOf(20, (index) => ({
      output: 'x',
      stratum: index === 0 ? 'rare' : 'usual',
    }));
    const hits = Array.from({ length: 2000 }, (_, seed) => sampleItems(items, { size: 4, seed }))
      .flat()
      .filter(({ item }) => item.stratum === 'rare');

    expect(hits.length / 2000).toBeCloseTo(4 / 20, 1.3);
  });

  test('30 runs go to both raters, the rest are shared out, and nothing gives a run away', () => {
    const items = itemsOf(400, (index) => ({
      run_id: `candidate-${index}`,
      output: 'Hello.',
      variant: 'Candidate',
      stratum: 'judge-passed',
    }));
    const sheet = makeSheet(rubricWith(), items, PLAN);
    const [ana, ben] = PLAN.raters.map((name) =>
      rowsOf(sheet).flatMap((row) => (row.rater === name ? [row.run_id] : [])),
    );

    expect([ana.length, ben.length, new Set([...ana, ...ben]).size]).toEqual([90, 90, 150]);
    expect(ana.slice(0, 30)).toEqual(ben.slice(0, 30));
    expect(sheet.csv).not.toMatch(/candidate|judge-passed/i);
  });

  test('any id comes back, whether or not apostrophes are kept, and no cell is a formula', async () => {
    const id = fc.oneof(
      fc.constantFrom('007', '7', '1e5', '12345678901234567890', '1-2', 'TRUE', 'constructor'),
      fc.stringMatching(/^[=+@'"a1;,-]{1,4}$/),
    );

    await fc.assert(
      fc.asyncProperty(fc.uniqueArray(id, { minLength: 1 }), fc.boolean(), async (ids, drops) => {
        const items = itemsOf(ids.length, (index) => ({ run_id: ids[index], output: '=1+1' }));
        const rows = rowsOf(makeSheet(rubricWith(), items, { ...PLAN, raters: ['@ana'] }));
        const saved = rows.map((row) => [row.run_id.replace(drops ? /^'/ : '', ''), row.rater, 1]);
        const sheet = await read(HEADER + stringify(saved), ids);

        expect(rows.flatMap(Object.values).filter((cell) => /^[=+@-]/.test(cell))).toEqual([]);
        expect(sheet.runs.map(({ runId }) => runId).sort()).toEqual(ids.toSorted());
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  test.each([
    [{ scale: 'nominal', levels: ['first', 'second', 'tie'] }, 'first', 'second'],
    [{ scale: 'ordinal', levels: [-2, -1, 0, 1, 2], when_swapped: 'mirror' }, -1, 1],
    [{ when_swapped: 'mirror' }, 1, 0],
    [{ when_swapped: 'keep' }, 1, 1],
  ])('side by side, the random order is undone on reading: %j', async (scale, straight, turned) => {
    const rubric = rubricWith(scale);
    const items = itemsOf(60, () => ({ outputs: ['better', 'worse'] }));
    const rows = rowsOf(makeSheet(rubric, items, PLAN));
    const filled = rows.map((row) => [
      row.run_id,
      row.rater,
      row.first === 'better' ? straight : turned,
    ]);
    const ids = items.map(({ run_id }) => run_id);
    const sheet = await read(HEADER + stringify(filled), ids, rubric);

    expect(new Set(rows.map(({ first }) => first)).size).toBe(2);
    expect(labelsOf(sheet).map(([, , label]) => label)).toEqual(Array(90).fill(straight));
  });

  test('side by side, a rubric that does not say what a swap means is refused', () => {
    const items = itemsOf(2, () => ({ outputs: ['a', 'b'] }));

    expect(() => makeSheet(rubricWith(), items, PLAN)).toThrow('when_swapped');
  });
});
