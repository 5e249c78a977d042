import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { readJudgeRunFile, stageDataset, toFileLine } from '#libs/dataset';
import { InputError } from '#libs/files';

const message = { speaker: 'Ana', text: 'I moved to Porto.', timestamp: '2026-03-09' };
const conversation = { type: 'conversation', id: '1', messages: [message, message] };
const conclusion = {
  type: 'conclusion',
  id: '2',
  conversation_id: '1',
  subject: 'Ana',
  text: 'Ana moved.',
  source_indices: [0, 1],
  judge: {
    decontextuality: { correct: false, failure_mode: 'wrong-referent' },
    temporal: { status: 'not_required', time_dependent: true, anchor: '2026' },
    atomicity: { propositions: ['Ana moved.'] },
    entailment: { claims: [{ text: 'Ana moved.', status: 'over-inferred' }] },
    triviality: { comparisons: [{ conversation_id: '1', derivable: false }] },
  },
};

const jsonLines = (records) => records.map((record) => JSON.stringify(record)).join('\n');

async function stage(input) {
  const text = typeof input === 'string' ? input : jsonLines(input);
  const staged = await stageDataset([Buffer.from(text)]);
  const records = [];
  for await (const line of staged.lines()) {
    records.push(JSON.parse(line));
  }
  await staged.discard();
  return { ...staged, records };
}

const refusal = (input) => stage(input).catch((error) => error);

test('conversations come first, with their identity and dating', async () => {
  expect(await stage([conclusion, conversation])).toMatchObject({
    conversations: 1,
    conclusions: 1,
    records: [{ ...conversation, dating: 'dated', identity: expect.any(String) }, conclusion],
  });
});

test('other spellings of the same content are the same dataset', async () => {
  const messages = [
    { role: 'Ana', content: [{ type: 'text', text: message.text }], timestamp: '2026-03-09' },
    { peer_id: 'Ana', content: message.text, created_at: '2026-03-09', metadata: null },
  ];
  const judge = {
    triviality: { comparisons: [{ derivable: 0, conversation_id: 1 }] },
    entailment: { claims: [{ status: 'OVER_INFERRED', text: 'Ana moved.' }] },
    atomicity: conclusion.judge.atomicity,
    temporal: { anchor: 2026, time_dependent: 'True', status: 'Not-Required' },
    decontextuality: { correct: 'false', failure_mode: 'wrong_referent' },
  };
  const document = {
    conclusions: [{ ...conclusion, type: null, id: 2, source_indices: ['1', 0, 1], judge }],
    conversations: [{ id: 1, messages }],
  };
  const clean = await stage([conversation, conclusion]);
  const other = await stage(JSON.stringify(document, null, 2));
  expect(other.records).toEqual(clean.records);
  expect(other.digest).toBe(clean.digest);
});

test('any text is kept, and the digest follows the content but not the order', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'a"\\\n\0ש\u2028', '\ud800', '\udfff') });
  const property = fc.asyncProperty(fc.uniqueArray(text, { minLength: 1 }), async (texts) => {
    const conclusions = texts.map((end) => ({ ...conclusion, id: `k${end}`, text: `t${end}` }));
    const staged = await stage([conversation, ...conclusions]);
    expect(staged.records.slice(1)).toEqual(conclusions);
    expect((await stage([...conclusions.toReversed(), conversation])).digest).toBe(staged.digest);

    conclusions[0].text += '\ud800';
    expect((await stage([conversation, ...conclusions])).digest).not.toBe(staged.digest);
  });
  await fc.assert(property, { seed: 2, numRuns: 25 });
});

test('a wrong value anywhere is read or refused, never a crash', async () => {
  const slots = (value, path = []) =>
    Object.entries(value).flatMap(([key, member]) => [
      [...path, key],
      ...(typeof member === 'object' ? slots(member, [...path, key]) : []),
    ]);
  const clean = JSON.stringify([conversation, conclusion]);
  const slot = fc.constantFrom(...slots(JSON.parse(clean)));
  const property = fc.asyncProperty(slot, fc.jsonValue({ maxDepth: 2 }), async (path, value) => {
    const records = JSON.parse(clean);
    path.slice(0, -1).reduce((parent, key) => parent[key], records)[path.at(-1)] = value;
    const outcome = await refusal(records);
    expect(outcome instanceof InputError || outcome.conclusions === 1).toBe(true);
  });
  await fc.assert(property, { seed: 3, numRuns: 400 });
});

test('unknown fields are kept apart, and are written back where they stood', async () => {
  const written = [
    { ...conversation, conclusions: ['2'], messages: [message, { ...message, id: 7 }] },
    { ...conclusion, ['__proto__']: { a: 1 }, judge: { ...conclusion.judge, economy: 0.5 } },
  ];
  const { records } = await stage(written);
  expect(records[0].messages).toEqual([message, message]);
  expect(records[0].extra).toEqual({ conclusions: ['2'], messages: { 1: { id: 7 } } });
  expect(records[1].judge).toEqual(conclusion.judge);
  expect(records.map((record) => JSON.parse(toFileLine(record)))).toEqual(written);
});

test('ids past 2^53 stay distinct', async () => {
  const twins = ['9007199254740992', '9007199254740993'];
  const text = jsonLines([conversation, ...twins.map((id) => ({ ...conclusion, id }))]);
  const { records } = await stage(text.replace(/"(900\d+)"/g, '$1'));
  expect(records.slice(1).map(({ id }) => id)).toEqual(twins);
});

test.each([
  [[null, ''], 'no_timestamp'],
  [[1683554160, null], 'dated'],
  [['2026-03-09', '01/02/2024'], 'unparseable_timestamp'],
])('the timestamps %j make a conversation %s', async (timestamps, dating) => {
  const messages = timestamps.map((timestamp) => ({ ...message, timestamp }));
  const { records } = await stage([{ ...conversation, messages }, conclusion]);
  expect(records[0].dating).toBe(dating);
});

test('missing and incomplete judge output is no fault', async () => {
  const judge = {
    decontextuality: { correct: false },
    temporal: null,
    atomicity: { propositions: ['One.', null] },
    entailment: { claims: [{ text: 'One.' }] },
  };
  const { records } = await stage([conversation, { ...conclusion, judge }]);
  expect(records[1].judge).toEqual({
    decontextuality: { correct: false, failure_mode: null },
    atomicity: { propositions: null },
    entailment: { claims: [{ text: 'One.', status: null }] },
  });
});

test.each([
  [{ conversation_id: 'constructor' }, 'conversation_id', 'unknown conversation "constructor"'],
  [{ source_indices: [2] }, 'source_indices', 'citation 2 is out of range'],
  [{ source_indices: [-1] }, 'source_indices.0', 'a whole number from 0'],
  [{ text: ' ' }, 'text', 'is empty'],
  [{ id: true }, 'id', 'must be text'],
  [{ judge: { temporal: { status: 'ok' } } }, 'judge.temporal.status', 'unknown verdict "ok"'],
  [{ judge: { atomicity: { propositions: 2 } } }, 'judge.atomicity.propositions', 'a list'],
  [
    { judge: { decontextuality: { correct: true, failure_mode: 'wrong_claim' } } },
    'judge.decontextuality.failure_mode',
    'contradicts correct: true',
  ],
  [
    { judge: { triviality: { comparisons: [{ conversation_id: 9 }] } } },
    'judge.triviality.comparisons.0.conversation_id',
    'unknown conversation "9"',
  ],
])('%j is refused with its line and field', async (change, field, cause) => {
  const { faults } = await refusal([{ ...conclusion, ...change }, conversation]);
  expect(faults).toEqual([{ line: 1, field, message: expect.stringContaining(cause) }]);
});

test('a refusal lists the first 50 faults of the file, whenever they come to light', async () => {
  const orphan = { ...conclusion, conversation_id: 'none' };
  const error = await refusal(`${jsonLines([orphan, ...Array(200).fill(conversation)])}\n{"a`);
  expect(error.summary).toBe('The dataset has 201 faults; these are the first 50:');
  expect(error.faults).toHaveLength(50);
  expect(error.faults.slice(0, 2)).toEqual([
    { line: 1, field: 'conversation_id', message: 'unknown conversation "none"' },
    { line: 3, field: 'id', message: 'duplicate conversation id "1", first used on line 2' },
  ]);
});

test('a dataset without conclusions is refused', async () => {
  await expect(stage('\n')).rejects.toThrow('is empty');
  await expect(stage([conversation])).rejects.toThrow('has only conversations');
});

test("a judge run needs only ids and the judge's output", async () => {
  const folder = await mkdtemp(join(tmpdir(), 'falinks-test-'));
  const path = join(folder, 'run.jsonl');
  await writeFile(path, jsonLines([{ id: 1, judge: conclusion.judge }, conclusion]));
  const run = await readJudgeRunFile(path).finally(() => rm(folder, { recursive: true }));
  expect(run.conclusions).toMatchObject([
    { id: '1', text: null, conversation_id: null, judge: conclusion.judge },
    conclusion,
  ]);
});
