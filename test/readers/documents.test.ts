import fc from 'fast-check';
import { stringify } from 'yaml';
import { readScores, readSuite } from '#libs/checks';
import { DEFAULT_RULES } from '#libs/protocol';
import { readItems, readJudgeOutput, readRubric } from '#libs/rubrics';
import { readRules } from '../../apps/cli/verbs/reproject/rules-file.js';
import { RUBRIC, rubricWith } from '../rubrics/support.js';
import { jsonLines, scratchFiles } from '../support/files.js';

const files = scratchFiles();
const saved = (content) => files.write('file', content);

const encodings = fc.constantFrom(
  (text) => text,
  (text) => `\ufeff${text.replaceAll('\n', '\r\n')}\r\n\r\n`,
  (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
);
const pretty = (value) => JSON.stringify(value, null, 2);
const documentLayouts = fc.constantFrom(JSON.stringify, pretty, (value) => stringify(value));
const recordLayouts = fc.constantFrom(jsonLines, pretty, (all) => all.map(pretty).join('\n\n'));
const numberSpellings = fc.constantFrom(Number, String);
const shares = fc.integer({ min: 0, max: 100 }).map((percent) => percent / 100);
const ids = fc.uniqueArray(fc.stringMatching(/^[0-9a-fé界][0-9a-f.é界]{0,7}$/), { minLength: 1 });
const anyText = fc.string({ unit: fc.constantFrom(...'a "\\\n\0界😀', '\ud800'), minLength: 1 });

/** Checks a reader on every way of saving what `cases` gives: the content, and the right result. */
function readsBack(read, layouts, cases) {
  const property = fc.asyncProperty(
    cases,
    layouts,
    encodings,
    async ([content, right], lay, encode) => {
      expect(await read(saved(encode(lay(content))))).toMatchObject(right);
    },
  );
  return fc.assert(property, { seed: 1, numRuns: 60 });
}

describe('however it is saved', () => {
  test('a suite keeps its ids and shares', () => {
    const cases = fc.tuple(ids, shares, numberSpellings).map(([names, threshold, spell]) => [
      {
        threshold: spell(threshold),
        gates: null,
        cases: names.map((id) => ({ id, label: 'Positive' })),
      },
      { threshold, cases: names.map((id) => ({ id, label: 'positive' })) },
    ]);
    return readsBack(readSuite, documentLayouts, cases);
  });

  test('rules keep their values', () => {
    const counts = fc.array(fc.nat(9), { minLength: 1 });
    const cases = fc.tuple(counts, shares, numberSpellings).map(([passing, share, spell]) => [
      {
        atomicity_passing_counts: passing.map((count) => spell(count)),
        agreement_threshold: spell(share),
      },
      { atomicity_passing_counts: passing, agreement_threshold: share },
    ]);
    return readsBack(readRules, documentLayouts, cases);
  });

  test('scores keep their votes', () => {
    const votes = fc.array(fc.option(shares));
    const cases = fc
      .tuple(ids, votes, numberSpellings)
      .map(([names, scores, spell]) => [
        names.map((id) => ({ case_id: id, scores: scores.map((score) => score && spell(score)) })),
        names.map((id) => [id, scores]),
      ]);
    return readsBack(async (path) => [...(await readScores(path))], recordLayouts, cases);
  });

  test('items keep any text', () => {
    const cases = fc.tuple(ids, anyText).map(([names, output]) => {
      const items = names.map((id) => ({ run_id: id, input: null, output }));
      return [items, items];
    });
    return readsBack(readItems, recordLayouts, cases);
  });

  test("a judge's labels keep their runs", () => {
    const labels = fc.constantFrom(
      ['Yes', 1],
      [true, 1],
      ['1.0', 1],
      ['FAIL', 0],
      [0, 0],
      ['?', null],
    );
    const cases = fc
      .tuple(ids, labels, anyText)
      .map(([names, [label, level], rationale]) => [
        names.map((id) => ({ run_id: id, label, rationale })),
        names.map((id) => [id, level]),
      ]);
    const read = async (path) => [...(await readJudgeOutput(path, rubricWith()))];
    return readsBack(read, recordLayouts, cases);
  });
});

test('ids and versions that look like numbers stay as they were written', async () => {
  const written = ['007', '7', '1.10', '1.1', '12e3', '0x1f', '12345678901234567891'];
  const cases = [...written, '8.0'].map((id) => `  - id: ${id}\n`).join('');
  const suite = await readSuite(saved(`threshold: 0.50\ncases:\n${cases}`));
  expect(suite.cases.map(({ id }) => id)).toEqual([...written, '8']);
  expect(suite.threshold).toBe(0.5);

  const rubric = stringify(RUBRIC).replace('version: 1', 'version: 1.10');
  expect(await readRubric(saved(rubric))).toMatchObject({ version: '1.10' });
});

test('a merge key brings its fields', async () => {
  const text = `${stringify(RUBRIC)}  <<: { temperature: 0 }\n`;
  expect((await readRubric(saved(text))).judge).toEqual({ ...RUBRIC.judge, temperature: 0 });
});

test('rules are read in any spelling, and a null leaves a rule as it is', async () => {
  const text = `
    temporal_passing_statuses: [Not-Required, ' ADEQUATE ']
    atomicity_passing_counts: 1
    agreement_threshold:`;
  expect(await readRules(saved(text))).toStrictEqual({
    temporal_passing_statuses: ['not_required', 'adequate'],
    atomicity_passing_counts: [1],
  });
  expect(await readRules(saved(pretty(DEFAULT_RULES)))).toEqual(DEFAULT_RULES);
});

test.each([
  ['nothing', '# to do\n', /is empty/],
  ['a list', '- 1\n', /must hold fields/],
  ['two documents', 'version: 1\n---\nversion: 2\n', /more than one document/],
  ['a key twice', 'version: 1\nversion: 2\n', /unique at line 2, column 1/],
  ['a no-break space', 'version:\u00a01\nagreement_threshold: 1\n', /no-break spaces/],
  ['a code fence', '```yaml\nversion: 1\n```\n', /``` lines/],
  ['a // comment', '// rules\n{"version":1}\n', /comment starts with #/],
  ['an alias in itself', 'version: &own [*own]\n', /alias \*own/],
  ['a misspelled rule without a value', 'agreement_treshold:\n', /agreement_treshold/],
  ['a word for a number', 'agreement_threshold: n/a\n', /agreement_threshold: .*number/],
  ['endless brackets', `version: ${'['.repeat(1 << 20)}`, /nested more than 64 levels/],
  ['too much text', '#'.repeat((8 << 20) + 1), /larger than 8 MiB/],
])('a document with %s is refused for it', async (_, text, cause) => {
  await expect(readRules(saved(text))).rejects.toThrow(cause);
});

test("a document's refusal lists its first 50 faults", async () => {
  const text = `threshold: 1\ncases:\n${'  - label: positive\n'.repeat(60)}`;
  await expect(readSuite(saved(text))).rejects.toMatchObject({ faults: { length: 50 } });
});
