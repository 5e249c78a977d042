import { answer, clearTheFloor, nextTask, takeTurns } from '../support/labeling.js';
import { startTestService } from '../support/service.js';

let service, operator, dataset;

beforeAll(async () => {
  service = await startTestService();
  operator = service.operator;
  dataset = (await operator.post('/api/datasets/example')).id;
});
afterEach(() => clearTheFloor(service));
afterAll(() => service.stop());

async function startBatch(criterion, responses) {
  const request = { dataset, seed: 1, n: 1, responses, criteria: [criterion] };
  return `/api/batches/${(await operator.post('/api/batches', request)).id}`;
}

test.each([
  ['atomicity', [{ count: 1 }, { count: 2 }]],
  [
    'temporal',
    [
      { requires_time: false },
      { requires_time: true, cannot_tell: true },
      { requires_time: true, time: '2026' },
    ],
  ],
])("no %s answer's value moves a labeler's progress", async (criterion, [vote, ...others]) => {
  const [first, second] = await service.addLabelers(6);
  const path = await startBatch(criterion, 2);
  const { pairs } = await operator.get(path);
  await answer(first, await nextTask(first), vote);
  const task = await nextTask(second);
  await answer(second, task, vote);
  const agreeing = await second.get('/api/me/progress');

  expect(agreeing).toMatchObject({ answers: 1, team_answers: 2, remaining: 2 * pairs - 2 });
  for (const other of others) {
    await second.post(`/api/leases/${task.lease}/amend`, other);
    expect(await operator.get(`${path}/tasks?status=open`)).toHaveLength(pairs);
    expect(await second.get('/api/me/progress')).toEqual(agreeing);
  }
});

test('the adjudication of an answer that is retracted in a closed batch is void', async () => {
  const labelers = await service.addLabelers(2);
  const path = await startBatch('decontextuality', 1);
  await takeTurns(labelers);
  const [first, second] = (await operator.get(`${path}/export`)).labels;

  // A complete batch cannot be closed, so one retraction reopens it first.
  const retract = ({ responses }) =>
    operator.post(`/api/leases/${responses[0].lease}/retract`, { reason: 'Saw the source.' });
  await retract(first);
  await operator.post(`${path}/close`);
  await retract(second);

  const { omitted } = await operator.get(`${path}/export?partial=true`);
  expect(omitted.map(({ responses }) => responses.map(({ standing }) => standing))).toEqual([
    ['retracted', 'void'],
    ['retracted', 'void'],
  ]);
});

test('a plan without pairs is impossible, and says why', async () => {
  await service.addLabelers(6);
  const unjudged = await operator.post('/api/datasets', [
    { type: 'conversation', id: 'c', messages: [{ speaker: 'Ana', text: 'Hello.' }] },
    { type: 'conclusion', id: 'k', conversation_id: 'c', text: 'Ana says hello.' },
  ]);
  const request = { dataset: unjudged.id, seed: 1, n: 5, responses: 2, criteria: ['atomicity'] };

  expect(await operator.post('/api/batches/plan', request)).toMatchObject({
    pairs: 0,
    roster: {
      outlook: 'impossible',
      advice: expect.stringContaining('atomicity, no judge output (1 conclusion)'),
    },
  });
});
