import fc from 'fast-check';
import { chunk } from 'es-toolkit';
import { LimitError, readJsonRecords } from '#libs/files';

const options = { collections: ['first', 'second'], isRecord: (members) => 'type' in members };

async function read(input, more = {}) {
  const all = { records: [], faults: [] };
  const chunks = typeof input === 'string' ? [Buffer.from(input)] : input;
  for await (const page of readJsonRecords(chunks, { ...options, ...more })) {
    all.records.push(...page.records);
    all.faults.push(...page.faults);
  }
  return all;
}

const linesOf = (items) => items.map(({ line }) => line);
const pretty = (value) => JSON.stringify(value, null, 2);

const FORMS = [
  (values) => values.map((value) => JSON.stringify(value)).join('\n'),
  (values) => values.map((value) => `${JSON.stringify(value)}\r\n\r\n`).join(''),
  (values) => values.map((value) => JSON.stringify(value)).join(''),
  (values) => values.map(pretty).join('\n'),
  (values) => JSON.stringify(values),
  pretty,
  (values) => pretty({ tags: ['a'], first: values.slice(0, 1), second: values.slice(1), end: {} }),
  (values) => JSON.stringify({ first: values }),
];

test('every form, encoding and chunking of a file gives the same records', async () => {
  const awkward = fc.string({ unit: fc.constantFrom(...'{}[]",:\\\n\0東', '\ud800') });
  const record = fc.record({ text: awkward, more: fc.array(fc.dictionary(awkward, fc.nat())) });
  const property = fc.asyncProperty(
    fc.array(record, { maxLength: 4 }),
    fc.constantFrom(...FORMS),
    fc.constantFrom('utf8', 'utf16le'),
    fc.integer({ min: 1, max: 400 }),
    async (values, form, encoding, size) => {
      const bytes = [...Buffer.from(`\ufeff${form(values)}`, encoding)];
      const { records, faults } = await read(chunk(bytes, size).map((part) => Buffer.from(part)));
      expect(faults).toEqual([]);
      expect(records.map(({ value }) => value)).toEqual(values);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test('a document that is cut short anywhere has a fault', async () => {
  const text = pretty({ first: [{ id: 'a', list: [1] }], second: [{ id: 'b' }] });
  for (let length = 1; length < text.length; length += 1) {
    expect((await read(text.slice(0, length))).faults).toHaveLength(1);
  }
});

test('a record knows its line and its array', async () => {
  const { records } = await read(pretty({ first: [{ id: 1 }], second: [{ id: 2 }] }));
  expect(records).toEqual([
    { line: 3, collection: 'first', value: { id: 1 } },
    { line: 8, collection: 'second', value: { id: 2 } },
  ]);
});

test('the object around the arrays comes last, if it is asked for', async () => {
  const { records } = await read('{"a":1,"first":[{"id":1}],"b":[2]}', { keepsWrapper: true });
  expect(records.map(({ value }) => value)).toEqual([{ id: 1 }, { a: 1, first: [], b: [2] }]);
});

test('a record may have a field that is named like a collection', async () => {
  const { records } = await read('{"type":"a","first":[1]}\n{"first":[2]}');
  expect(records.map(({ value }) => value.first)).toEqual([[1], [2]]);
});

test('each broken line is one fault, and the lines between are still read', async () => {
  const lines = ['{"a":"cut', '{"a":1}', '{"a":1', '{"a":2}', 'id,text', '{a:1}', '{"a":3}'];
  const { records, faults } = await read(lines.join('\n'));
  expect(linesOf(faults)).toEqual([1, 3, 5, 6]);
  expect(linesOf(records)).toEqual([2, 4, 7]);
});

test('a fault in a pretty-printed record is placed on its own line', async () => {
  const { faults } = await read('[\n {\n  "a": 1\n  "b": 2\n }\n]');
  expect(faults).toEqual([{ line: 4, message: expect.stringContaining("Expected ','") }]);
});

test('integers past 2^53 keep their digits', async () => {
  const { records } = await read('{"id":9007199254740993,"n":[7,1.5e300],"t":"9007199254740993"}');
  expect(records[0].value).toEqual({
    id: '9007199254740993',
    n: [7, 1.5e300],
    t: '9007199254740993',
  });
});

test.each([
  ['{"text":"', 'x', 'larger than 16 MiB'],
  ['{"deep":', '[', 'more than 64 levels'],
])('an endless record that starts %s is refused', async (opening, filler, cause) => {
  function* endless() {
    yield Buffer.from(opening);
    for (;;) {
      yield Buffer.alloc(65536, filler);
    }
  }
  await expect(read(endless())).rejects.toThrow(cause);
});

test('the nesting limit holds for a whole line too', async () => {
  const line = `{"deep":${'['.repeat(64)}${']'.repeat(64)}}`;
  await expect(read(`{}\n${line}\n`)).rejects.toThrow(LimitError);
});

test.each(['{"a":', '{"a":1,', '{"a":[', '{"a":1'])(
  'a line cut off at %s costs only that line',
  async (cut) => {
    const { records, faults } = await read(`{"type":1}\n${cut}\n{"type":3}\n{"type":4}\n`);

    expect([linesOf(records), linesOf(faults)]).toEqual([[1, 3, 4], [2]]);
  },
);
