import { asFile, conclusion, conversations, spreadDataset } from '../support/datasets.js';
import { clearTheFloor, nextTask, openBatch, takeTurns } from '../support/labeling.js';
import { startTestService } from '../support/service.js';

let service, operator, dataset;

beforeAll(async () => {
  service = await startTestService();
  operator = service.operator;
  dataset = (await operator.post('/api/datasets?name=spread', asFile(spreadDataset(10, 60)))).id;
});
afterEach(() => clearTheFloor(service));
afterAll(() => service.stop());

const request = (fields = {}) => ({ dataset, seed: 7, n: 25, responses: 2, ...fields });
const planOf = (fields) => operator.post('/api/batches/plan', request(fields));
const eventCount = async () => /^falinks_log_events (\d+)/m.exec(await operator.get('/metrics'))[1];

test('the same content is the same dataset, in any order and under any content type', async () => {
  const file = JSON.stringify(spreadDataset(10, 60).reverse(), null, 2);
  for (const type of ['application/json', 'application/x-www-form-urlencoded', 'not a type']) {
    const { body } = await operator.send('POST', '/api/datasets', file, { 'content-type': type });
    expect(body).toEqual({ id: dataset, conversations: 10, conclusions: 60 });
  }
});

test('a faulty import names each place, and changes nothing', async () => {
  const before = [await eventCount(), await operator.get('/api/datasets')];
  const file = asFile([
    ...conversations(6),
    conclusion('k', { source_indices: [2] }),
    conclusion('k'),
  ]);
  const { body } = await operator.send('POST', '/api/datasets', `${file}{"type":\n`);

  expect(body).toMatchObject({ status: 400, code: 'invalid_input' });
  expect(body.faults.map(({ line }) => line).sort()).toEqual([7, 8, 9]);
  expect([await eventCount(), await operator.get('/api/datasets')]).toEqual(before);
});

test('a refusal reaches a client that is still sending a large file', async () => {
  const { status } = await operator.send('POST', '/api/datasets', 'broken\n'.repeat(3_000_000));

  expect(status).toBe(400);
});

test('a batch needs twice as many active labelers as responses', async () => {
  await service.addLabelers(3);
  await service.addPerson('Auditor', 'auditor');

  expect((await operator.send('POST', '/api/batches', request())).body).toMatchObject({
    status: 409,
    code: 'roster_too_small',
  });
  expect((await planOf({})).roster).toMatchObject({ active: 3, minimum: 4, outlook: 'impossible' });
  await service.addPerson('Fourth');
  expect((await planOf({})).roster).toMatchObject({ recommended: 6, outlook: 'unlikely' });
  expect((await operator.send('POST', '/api/batches', request())).status).toBe(201);
});

test.each([
  [{ responses: 4 }, 400, 'responses'],
  [{ n: 0 }, 400, 'n must'],
  [{ seed: 1.5 }, 400, 'seed'],
  [{ criteria: ['economy'] }, 400, 'criteria'],
  [{ criteria: [] }, 400, 'criteria'],
  [{ critera: ['atomicity'] }, 400, 'critera'],
  [{ guides: { economy: 'Text.' } }, 400, 'guides'],
  [{ pilot_conversations: ['c99'] }, 400, 'c99'],
  [{ dataset: 'nowhere' }, 404, 'nowhere'],
  [{ pilot_size: 1, criteria: ['triviality'] }, 409, 'eligible'],
])('%j is refused with its cause', async (fields, status, cause) => {
  await service.addLabelers(4);
  const before = await eventCount();
  const { body } = await operator.send('POST', '/api/batches', request(fields));

  expect(body).toMatchObject({ status, detail: expect.stringContaining(cause) });
  expect(await eventCount()).toBe(before);
});

test('the plan gives the cells of the batch, its work and its interval widths', async () => {
  await service.addLabelers(6);
  const before = await eventCount();
  const plan = await planOf({ criteria: ['decontextuality', 'entailment'] });
  expect(await eventCount()).toBe(before);

  expect(plan.workload).toMatchObject({ tasks: 75, answers: 200, conversation_reads: 50 });
  expect(plan.roster.outlook).toBe('likely');
  // With no errors among n, the upper Wilson limit is z² / (n + z²).
  const holdout = plan.intervals.find(
    ({ partition, rate }) => partition === 'holdout' && rate === 'false_pass',
  );
  expect(holdout.n).toBe(5);
  expect(holdout.high_with_no_errors).toBeCloseTo(3.841459 / 8.841459, 6);

  const { id } = await operator.post(
    '/api/batches',
    request({ criteria: ['entailment', 'decontextuality'] }),
  );
  const { cells } = await operator.get(`/api/batches/${id}`);
  expect(cells).toMatchObject(plan.cells.map(({ weight, ...cell }) => cell));
});

test('the plan sees that a roster has been used up', async () => {
  for (const { id } of (await service.addLabelers(6)).slice(1)) {
    await operator.post(`/api/people/${id}/exposures`, { dataset, conversations: ['c3'] });
  }
  const plan = await planOf({ n: 60, criteria: ['atomicity'] });

  expect(plan.exposure).toMatchObject(Array(5).fill({ conversations: 1, pairs: 6 }));
  expect(plan.roster).toMatchObject({ blocked_pairs: 6, outlook: 'impossible' });
});

test('a pilot shows only its conversations, and a later batch can leave them out', async () => {
  const labelers = await service.addLabelers(2);
  const pilotIds = ['c0', 'c1', 'c2', 'c3', 'c4', 'c5'];
  const pilot = await operator.post(
    '/api/batches',
    request({ responses: 1, pilot_conversations: pilotIds }),
  );
  const shown = JSON.stringify(await takeTurns(labelers));

  expect(shown).toContain('triviality.execution');
  expect([...new Set(shown.match(/(?<=Opening of )c\d+/g))].sort()).toEqual(pilotIds);
  const plan = await planOf({
    n: 60,
    responses: 1,
    criteria: ['atomicity'],
    leave_out: [pilot.id],
  });
  expect(plan).toMatchObject({ pairs: 24, exposure: [] });
});

test('a closed batch serves nothing, and keeps its partial export', async () => {
  const [labeler] = await service.addLabelers(2);
  const batch = await openBatch(service, spreadDataset(6, 2), { criteria: ['atomicity'] });
  await labeler.post(`/api/leases/${(await nextTask(labeler)).lease}/answer`, { count: 1 });
  const held = await nextTask(labeler);
  await operator.post(`${batch}/close`);

  expect(
    (await labeler.send('POST', `/api/leases/${held.lease}/answer`, { count: 1 })).status,
  ).toBe(409);
  expect(await labeler.post('/api/queue/next')).toEqual({ task: null, reason: 'finished' });
  expect(await operator.get(`${batch}/export?partial=true`)).toMatchObject({
    complete: false,
    labels: [{ weight: 2 }],
    omitted: [{ reason: 'awaiting_answers' }],
  });
});

test('an Idempotency-Key makes a command take effect once, across a restart', async () => {
  await service.addLabelers(4);
  const commands = [
    ['/api/people', { name: 'Once', role: 'auditor' }],
    ['/api/batches', request()],
  ];
  const send = async ([path, body]) =>
    (await operator.send('POST', path, body, { 'idempotency-key': path })).body;

  const [person, batch, racing] = await Promise.all([...commands, commands[1]].map(send));
  expect(racing).toEqual(batch);
  const before = await eventCount();
  await service.kill();
  await service.start();

  expect(await send(commands[0])).toMatchObject({ id: person.id, token: person.token });
  expect(await send(commands[1])).toEqual(batch);
  expect((await send(['/api/batches', request({ n: 3 })])).code).toBe('idempotency_key_reused');
  expect(await eventCount()).toBe(before);
});
