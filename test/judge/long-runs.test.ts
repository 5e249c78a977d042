import { conclusion, setUpRig } from './rig.js';
import { completion, httpError, inTurn } from './scripted-endpoint.js';

const rig = setUpRig();
const answer = { propositions: ['One.'] };
const atomicity = { criteria: ['atomicity'] };
const many = (count) =>
  Array.from({ length: count }, (_, id) => conclusion({ id, text: `Fact ${id}.` }));

const stallInBody = (response) => {
  response.writeHead(200, { 'content-type': 'application/json' }).write('{"choices":');
};

const FAILURES = [
  ['a refusal', completion({ refusal: 'No.' }), 'refusal'],
  ['a filtered answer', completion({ content: null }, 'content_filter'), 'refusal'],
  ['a cut-off', completion({ content: JSON.stringify(answer) }, 'length'), 'cut_off'],
  ['prose', completion({ content: 'It has one proposition.' }), 'malformed'],
  ['another shape', { propositions: 1 }, 'malformed'],
  ['a web page', (response) => response.end('<html>'), 'malformed'],
  ['a 429', httpError(429), 'unavailable'],
  ['a 500', httpError(500), 'unavailable'],
  ['a dropped connection', (response) => response.destroy(), 'unavailable'],
];

test.each(FAILURES)('%s is retried, then recorded as missing', async (_, failure, reason) => {
  rig.script.atomicity = inTurn(failure, failure, answer, failure);
  const { output, usage } = await rig.judge(many(2), atomicity);
  expect(output[0].atomicity).toMatchObject(answer);
  expect(output[1].atomicity).toEqual({
    missing: reason,
    model: 'scripted-1',
    prompts_digest: output[0].atomicity.prompts_digest,
  });
  expect(usage).toMatchObject({ calls: 6, missing: { [reason]: 1 } });
});

test.each([
  ['silence', () => {}],
  ['a body that never ends', stallInBody],
])('%s times out, and leaves no earlier verdict standing', async (_, failure) => {
  const { conclusions } = await rig.judge(many(1), atomicity);
  rig.script.atomicity = () => failure;
  const judged = { ...conclusions[0], id: 'slow', text: 'Slow.' };
  const { output, usage } = await rig.judge([...conclusions, judged], atomicity, { timeoutMs: 50 });
  expect(output.slow.atomicity.propositions).toBeUndefined();
  expect(usage).toMatchObject({ calls: 3, missing: { timeout: 1 } });
});

test('a request that is too long is not retried, and the next run asks only for it', async () => {
  rig.script.atomicity = inTurn(httpError(400), answer);
  expect((await rig.judge(many(2), atomicity)).usage).toMatchObject({
    calls: 2,
    missing: { rejected: 1 },
  });
  expect((await rig.judge(many(2), atomicity)).usage).toMatchObject({ calls: 1, cached_calls: 1 });
});

test('an answer in a code fence is read', async () => {
  rig.script.atomicity = () => completion({ content: '```json\n{"propositions":["One."]}\n```' });
  expect((await rig.judge(many(1), atomicity)).output[0].atomicity).toMatchObject(answer);
});

test('nothing is sent before Retry-After has passed', async () => {
  rig.script.atomicity = inTurn(httpError(429, { 'retry-after': '1' }), answer);
  await rig.judge(many(2), atomicity, { attempts: 1 });
  const [first, second] = rig.endpoint.calls;
  expect(second.atMs - first.atMs).toBeGreaterThanOrEqual(1000);
});

test.each([
  [httpError(401, {}, 'Bad key: s3cret'), 'answered 401 Bad key: [key]', 1],
  [httpError(307, { location: '/elsewhere' }), 'answered 307', 1],
  [httpError(429, { 'retry-after': '3600' }), 'asks to wait 60 min', 1],
  [httpError(400, {}, 'No such parameter'), 'usable answer: the endpoint answered 400 No such', 10],
])('a fault of the set-up stops the run: %#', async (failure, cause, calls) => {
  rig.script.atomicity = () => failure;
  await expect(rig.judge(many(30), atomicity, { apiKey: 's3cret' })).rejects.toThrow(cause);
  expect(rig.endpoint.calls).toHaveLength(calls);
});

test('an endpoint that goes down stops the run, rather than leaving the rest missing', async () => {
  rig.script.atomicity = inTurn(answer, httpError(503));
  await expect(rig.judge(many(30), atomicity, { attempts: 1 })).rejects.toThrow('answered 503');
  expect(rig.endpoint.calls).toHaveLength(11);
});

test('a run that met its cap on calls resumes without paying twice', async () => {
  const capped = rig.judge(many(12), atomicity, { maxCalls: 5, concurrency: 4 });
  await expect(capped).rejects.toThrow('cap of 5 calls. The answers so far are cached');
  expect(rig.endpoint.calls).toHaveLength(5);

  const { usage } = await rig.judge(many(12), atomicity, { concurrency: 4 });
  expect(usage).toEqual({
    calls: 7,
    cached_calls: 5,
    input_tokens: 6300,
    output_tokens: 700,
    missing: {},
  });
  expect(rig.endpoint.calls).toHaveLength(12);
});

test('the cap on tokens counts what the endpoint reports', async () => {
  await expect(rig.judge(many(9), atomicity, { maxTokens: 3000 })).rejects.toThrow('3000 tokens');
  expect(rig.endpoint.calls).toHaveLength(3);
});

test('no more requests are under way than the concurrency allows', async () => {
  const waiting = [];
  let most = 0;
  rig.script.atomicity = () =>
    new Promise((resolve) => {
      most = Math.max(most, waiting.push(resolve));
      if (waiting.length === 3) {
        setTimeout(() => waiting.splice(0).forEach((release) => release(answer)), 20);
      }
    });
  await rig.judge(many(9), atomicity, { concurrency: 3 });
  expect(most).toBe(3);
});

test('a dry run sends nothing, and counts the calls of the real one', async () => {
  const cited = many(2).map((each) => ({ ...each, source_indices: [0] }));
  const criteria = ['decontextuality', 'temporal', 'atomicity', 'entailment', 'triviality'];
  const dry = await rig.judge(cited, { criteria }, { dryRun: true });
  expect(rig.endpoint.calls).toEqual([]);
  expect(dry.usage.calls).toBe(2 * (2 + 2 + 1 + 1 + 5));
  expect(dry.usage.input_tokens).toBeGreaterThan(22 * 100);

  expect((await rig.judge(cited, { criteria })).usage.calls).toBe(22);
  const after = await rig.judge(cited, { criteria }, { dryRun: true });
  expect(after.usage).toMatchObject({ calls: 0, cached_calls: 22 });
});
