import { conclusion, conversation, conversations, spreadDataset } from '../support/datasets.js';
import {
  answer,
  clearTheFloor,
  nextTask,
  openBatch,
  plainAnswer,
  takeTurns,
} from '../support/labeling.js';
import { startTestService } from '../support/service.js';

let service;

beforeAll(async () => {
  service = await startTestService();
});
afterEach(() => clearTheFloor(service));
afterAll(() => service.stop());

const oneConclusion = () => [...conversations(6), conclusion('k')];
const only = (criterion, responses) => ({ criteria: [criterion], responses });
const act = (labeler, task, verb, body?) =>
  labeler.send('POST', `/api/leases/${task.lease}/${verb}`, body);
const labelOf = async (batch) => (await service.operator.get(`${batch}/export`)).labels[0];

async function answerNext(labeler, given?) {
  const task = await nextTask(labeler);
  await answer(labeler, task, given);
  return task;
}

test('each of the nine pages shows exactly its allow-list', async () => {
  const secret = (record) => ({
    ...record,
    messages: record.messages.map((each) => ({ ...each, note: 'hidden' })),
  });
  const labelers = await service.addLabelers(2);
  await openBatch(service, [...conversations(6).map(secret), conclusion('k')], {});
  const shown = {};
  for (const { lease, kind, batch, expires_at, ...fields } of await takeTurns(labelers)) {
    expect([typeof lease, typeof batch, Date.parse(expires_at) > 0]).toEqual([
      'string',
      'string',
      true,
    ]);
    shown[kind] = fields;
  }

  const text = 'Statement k.';
  const source = conversation('c0').messages;
  expect(shown).toEqual({
    'decontextuality.interpret': { conclusion: text },
    'decontextuality.adjudicate': {
      conclusion: text,
      restatement: 'A reading.',
      unresolved: [],
      conversation: source,
    },
    'temporal.anchor': { conclusion: text, timestamps: ['2026-03-09T10:15:00+01:00'] },
    'temporal.adjudicate': { conclusion: text, time: 'March 2026', conversation: source },
    'atomicity.count': { conclusion: text },
    'entailment.split': { conclusion: text },
    'entailment.verdict': {
      evidence: [source[0]],
      claims: [
        { key: '0', text: 'First claim.' },
        { key: '1', text: 'Second claim.' },
      ],
    },
    'triviality.informativeness': { conclusion: text },
    'triviality.execution': {
      conclusion: text,
      comparisons: [0, 1, 2, 3, 4].map((key) => ({
        key: String(key),
        conversation: conversation(`c${key + 1}`).messages,
      })),
    },
  });
  expect(await labelers[0].post('/api/queue/next')).toEqual({ task: null, reason: 'finished' });
});

test('16 clients racing for the last slots give exactly r initial answers a task', async () => {
  const labelers = await service.addLabelers(16);
  const batch = await openBatch(service, spreadDataset(8, 12), { responses: 3 });

  await Promise.all(
    labelers.map(async (labeler) => {
      for (let reason; reason !== 'finished';) {
        const [first, second] = await Promise.all(
          [1, 2].map(() => labeler.post('/api/queue/next')),
        );
        reason = first.reason;
        if (first.task) {
          expect(second.task ?? first.task).toEqual(first.task);
          await Promise.all([answer(labeler, first.task), answer(labeler, first.task)]);
        }
      }
    }),
  );

  const { labels } = await service.operator.get(`${batch}/export`);
  expect(labels).toHaveLength(60);
  for (const { criterion, responses } of labels) {
    const pages = [...new Set(responses.map(({ kind }) => kind))];
    const counts = pages.map((page) => responses.filter(({ kind }) => kind === page).length);
    expect(counts).toEqual(criterion === 'atomicity' ? [3] : [3, 3]);
  }
});

test('an answer sent again adds nothing, even after an amendment; another one is refused', async () => {
  const [first, second] = await service.addLabelers(4);
  const batch = await openBatch(service, oneConclusion(), only('atomicity', 2));
  const task = await answerNext(first, { count: 2 });

  expect((await act(first, task, 'answer', { count: 3 })).body).toMatchObject({
    status: 409,
    code: 'already_answered',
  });
  expect(await first.get('/api/me/latest-answer')).toMatchObject({
    task: { lease: task.lease },
    answer: { count: 2 },
  });
  expect((await act(first, task, 'amend', { count: 1 })).status).toBe(200);
  expect((await act(first, task, 'answer', { count: 2 })).status).toBe(200);
  expect((await act(second, task, 'answer', { count: 2 })).status).toBe(404);
  await answerNext(second, { count: 1 });

  expect(await labelOf(batch)).toMatchObject({
    human: 'pass',
    responses: [{ amended: true }, { amended: false }],
  });
  expect((await act(first, task, 'amend', { count: 4 })).body.code).toBe('batch_not_open');
});

test.each([
  ['atomicity', { count: -1 }, 'count'],
  ['atomicity', { count: 1.5 }, 'count'],
  ['atomicity', { count: 1, note: 'x' }, 'note'],
  ['atomicity', undefined, 'expected object'],
  ['entailment', { claims: [' '] }, 'at least one claim'],
  ['decontextuality', { restatement: ' ', unresolved: [] }, 'blank'],
  ['temporal', { requires_time: true }, 'either a time or cannot_tell'],
  [
    'temporal',
    { requires_time: true, cannot_tell: true, time: 'May' },
    'either a time or cannot_tell',
  ],
  ['temporal', { requires_time: false, time: 'May' }, 'neither'],
])('%s: %j is refused, and the lease stays', async (criterion, given, cause) => {
  const [labeler] = await service.addLabelers(2);
  await openBatch(service, oneConclusion(), only(criterion, 1));
  const task = await nextTask(labeler);
  const { body, headers } = await act(labeler, task, 'answer', given);

  expect(body).toMatchObject({
    status: 400,
    code: 'invalid_answer',
    detail: expect.stringContaining(cause),
  });
  expect(headers.get('content-type')).toMatch('application/problem+json');
  expect((await nextTask(labeler)).lease).toBe(task.lease);
});

test('a tie among failing counts is still a tie, and 2-1-1 resolves', async () => {
  const labelers = await service.addLabelers(5);
  const batch = await openBatch(service, oneConclusion(), only('atomicity', 2));
  for (const [position, count] of [2, 3, 0, 3].entries()) {
    expect((await service.operator.send('GET', `${batch}/export`)).status).toBe(409);
    await answerNext(labelers[position], { count });
  }

  const label = await labelOf(batch);
  expect(label).toMatchObject({ human: 'fail', fields: { count: { value: 3 } } });
  expect(label.responses.map(({ tiebreak }) => tiebreak)).toEqual([false, false, true, true]);
});

test('a tiebreak shows, exposes and decides only the tied comparisons', async () => {
  const labelers = await service.addLabelers(5);
  const batch = await openBatch(service, oneConclusion(), only('triviality', 2));
  await answerNext(labelers[0]);
  await answerNext(labelers[1]);
  await answerNext(labelers[2], { derivable: { 0: true, 1: true, 2: true, 3: false, 4: false } });
  await answerNext(labelers[3], { derivable: { 0: true, 1: true, 2: false, 3: false, 4: false } });

  expect(await labelers[0].post('/api/queue/next')).toEqual({ task: null, reason: 'ineligible' });
  const tiebreak = await nextTask(labelers[4]);
  expect(tiebreak.comparisons).toEqual([{ key: '2', conversation: conversation('c3').messages }]);
  expect(
    (await act(labelers[4], tiebreak, 'answer', { derivable: { 0: false, 2: true } })).status,
  ).toBe(400);
  await answer(labelers[4], tiebreak, { derivable: { 2: true } });

  expect((await labelOf(batch)).human).toBe('fail');
  expect(await service.operator.get(`${batch}/exposures?person=${labelers[4].id}`)).toHaveLength(1);
});

test('a tie that nobody may break is a shortfall, until somebody joins', async () => {
  const labelers = await service.addLabelers(4);
  const batch = await openBatch(service, oneConclusion(), only('atomicity', 2));
  await answerNext(labelers[0], { count: 1 });
  await answerNext(labelers[1], { count: 2 });
  await act(labelers[2], await nextTask(labelers[2]), 'recuse', { reason: 'I know her.' });
  const { dataset } = await service.operator.get(batch);
  await service.operator.post(`/api/people/${labelers[3].id}/exposures`, {
    dataset,
    conversations: ['c0'],
  });

  const { shortfalls } = await service.operator.get(batch);
  expect(shortfalls).toMatchObject([{ conclusion_id: 'k', page: 'atomicity.count' }]);
  expect(
    labelers.map(({ id }) => shortfalls[0].excluded.find(({ person }) => person === id).reason),
  ).toEqual(['answered', 'answered', 'recused', 'exposed']);
  expect((await service.operator.get('/metrics')).split('\n')).toContain(
    'falinks_routing_shortfalls 1',
  );

  const newcomer = await service.addPerson('Newcomer');
  expect((await service.operator.get(batch)).shortfalls).toEqual([]);
  await answerNext(newcomer, { count: 1 });
  expect(await service.operator.get(batch)).toMatchObject({
    status: 'complete',
    pairs: 1,
    resolved: 1,
  });
});

test('exposure follows a conversation into another dataset, whatever its id and spacing', async () => {
  const labelers = await service.addLabelers(2);
  await openBatch(service, oneConclusion(), only('decontextuality', 1));
  await answerNext(labelers[0]);
  expect((await answerNext(labelers[1])).kind).toBe('decontextuality.adjudicate');

  const messages = conversation('c0').messages.map(({ speaker, text }) => ({
    speaker,
    text: ` ${text.replace(' ', '\n\t')}`,
  }));
  const again = [
    conversation('renamed', { messages }),
    conclusion('other', { conversation_id: 'renamed', judge: { triviality: null } }),
  ];
  await openBatch(service, again, only('atomicity', 1));

  expect(await labelers[1].post('/api/queue/next')).toEqual({ task: null, reason: 'ineligible' });
  expect((await nextTask(labelers[0])).kind).toBe('atomicity.count');
});

test('a declared exposure revokes the blind lease that it affects', async () => {
  const [labeler] = await service.addLabelers(2);
  const batch = await openBatch(service, oneConclusion(), only('atomicity', 1));
  const task = await nextTask(labeler);
  const { dataset } = await service.operator.get(batch);
  await service.operator.post(`/api/people/${labeler.id}/exposures`, { dataset });

  expect((await act(labeler, task, 'answer', plainAnswer(task))).body.code).toBe('lease_revoked');
});

test('later brings a task back after the other work of its group', async () => {
  const [labeler] = await service.addLabelers(2);
  await openBatch(service, spreadDataset(6, 3), { criteria: ['decontextuality', 'atomicity'] });
  const putOff = await nextTask(labeler);
  await act(labeler, putOff, 'later');

  const served = await takeTurns([labeler]);
  expect(served.map(({ kind }) => kind.split('.')[1])).toEqual([
    'interpret',
    'interpret',
    'interpret',
    'count',
    'count',
    'count',
  ]);
  expect(served[2].conclusion).toBe(putOff.conclusion);
});

test('a retraction voids the adjudication and reopens a complete batch for somebody else', async () => {
  const [author, adjudicator, other] = await service.addLabelers(3);
  const batch = await openBatch(service, oneConclusion(), only('decontextuality', 1));
  const interpretation = await answerNext(author);
  await answerNext(adjudicator, { verdict: 'match' });
  await service.operator.post(`/api/leases/${interpretation.lease}/retract`, {
    reason: 'Not blind.',
  });

  expect(await service.operator.get(batch)).toMatchObject({ status: 'open', resolved: 0 });
  expect([await nextTask(author), await nextTask(adjudicator)]).toEqual([null, null]);
  await answerNext(other);
  await answerNext(adjudicator, { verdict: 'wrong-claim' });

  const label = await labelOf(batch);
  expect(label.human).toBe('fail');
  expect(label.responses.map(({ standing }) => standing).sort()).toEqual([
    'counted',
    'counted',
    'retracted',
    'void',
  ]);
});

test('any text survives, from the dataset to a page and from an answer to the export', async () => {
  const text = 'NUL \u0000, half \ud83d, <b>שלום</b> 東京';
  const labelers = await service.addLabelers(2);
  const batch = await openBatch(
    service,
    [...conversations(6), conclusion(text, { text })],
    only('decontextuality', 1),
  );

  expect((await answerNext(labelers[0], { restatement: text, unresolved: [] })).conclusion).toBe(
    text,
  );
  expect((await answerNext(labelers[1])).restatement).toBe(text);
  expect(await labelOf(batch)).toMatchObject({
    conclusion_id: text,
    responses: [{ answer: { restatement: text } }, {}],
  });
});
