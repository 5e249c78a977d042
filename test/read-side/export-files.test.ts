import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { readExportFile, writeExport } from '#libs/export';
import { InputError, withSortedKeys } from '#libs/files';
import { simulate } from '../simulation/index.js';
import { scratchFolder, textOf } from '../support/files.js';
import { AWKWARD_TEXT, exportOfWorld } from './support.js';

const folder = scratchFolder();
const sizes = { conversations: 8, conclusions: 12, n: 2, responses: 2, labelers: 4 };
const world = simulate({ ...sizes, seed: 1, disagreement: 0.3 });
const exported = exportOfWorld(world, [...world.state.batches.keys()][0]);
exported.labels[0].conclusion = AWKWARD_TEXT;

afterAll(() => rmSync(folder, { recursive: true }));

function written(format, { labels, omitted, labelers, agreement, ...opening } = exported) {
  const closing = () => ({ labelers, agreement });
  const parts = { opening, labels: [[], labels], omitted: [omitted, []], closing };
  return textOf(writeExport(parts, format));
}

function read(content, options?) {
  const path = join(folder, 'export');
  writeFileSync(path, content);
  return readExportFile(path, options);
}

test('an export reads back the same, however it was saved', async () => {
  const [json, lines] = [await written('json'), await written('jsonl')];
  expect(exported.omitted).not.toEqual([]);

  for (const content of [
    json,
    lines,
    JSON.stringify(exported),
    JSON.stringify(withSortedKeys(exported), null, 2),
    `\ufeff${lines.replaceAll('\n', '\r\n\r\n')}`,
    Buffer.from(`\ufeff${json}`, 'utf16le'),
  ]) {
    expect(await read(content)).toEqual(exported);
  }
});

test('any text comes back, and an export that is cut short anywhere is refused', async () => {
  const texts = fc.string({ unit: fc.constantFrom(...'a"\\\r\n\0\u2028界😀', '\ud800') });
  const formats = fc.constantFrom('json', 'jsonl');

  const property = fc.asyncProperty(texts, formats, fc.nat(), async (conclusion, format, cut) => {
    const changed = {
      ...exported,
      labels: exported.labels.map((label) => ({ ...label, conclusion })),
    };
    const whole = (await written(format, changed)).trimEnd();

    expect(await read(whole)).toEqual(changed);
    await expect(read(whole.slice(0, cut % whole.length))).rejects.toBeInstanceOf(InputError);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('an export with no label yet is valid in both forms', async () => {
  const empty = exportOfWorld(world, exported.batch, { revision: 6 });

  expect(empty.labels).toEqual([]);
  expect(await read(await written('json', empty))).toEqual(empty);
  expect(await read(await written('jsonl', empty))).toEqual(empty);
});

test('a CSV export has a row for each label, and no text becomes a formula', async () => {
  const rows = parse(await written('csv'), { columns: true });

  expect(rows.map(({ human, weight }) => [human, Number(weight)])).toEqual(
    exported.labels.map(({ human, weight }) => [human, weight]),
  );
  expect(rows[0].conclusion).toBe(`'${AWKWARD_TEXT.toWellFormed()}`);
  expect(JSON.parse(rows[0].fields)).toEqual(exported.labels[0].fields);
});

test('what is no whole export is refused, with the cause', async () => {
  const [json, text] = [await written('json'), await written('jsonl')];
  const lines = text.trimEnd().split('\n');

  await expect(read(await written('csv'))).rejects.toThrow(/CSV export holds only the labels/);
  await expect(read('')).rejects.toThrow(/not a Falinks export/);
  await expect(read('{"type":"conversation","id":"c1"}')).rejects.toThrow(/not a Falinks export/);
  await expect(read(json.slice(0, json.length / 2))).rejects.toThrow(/the file ends before/);
  await expect(read(lines.slice(0, -1).join('\n'))).rejects.toThrow(/cut short/);
  await expect(read(text + text)).rejects.toThrow(/more than one export/);
  await expect(read(json.replace('"format":1', '"format":2'))).rejects.toThrow(/newer Falinks/);
  await expect(read(text.replace(/"human":"\w+"/, '"human":1'))).rejects.toThrow(/line 3, human/);
});

test('a lost label is refused, except for an audit', async () => {
  const lines = (await written('jsonl')).split('\n').toSpliced(2, 1).join('\n');

  await expect(read(lines)).rejects.toThrow(/has been changed/);
  expect((await read(lines, { allowsMiscounts: true })).labels).toEqual(exported.labels.slice(1));
});
