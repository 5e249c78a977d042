import { eventually } from '../stores/support.js';
import { conclusion, conversations } from '../support/datasets.js';
import { answer, clearTheFloor, nextTask, openBatch } from '../support/labeling.js';
import { startTestService } from '../support/service.js';

let service;

beforeAll(async () => {
  service = await startTestService({ FALINKS_LEASE_MINUTES: '0.005', FALINKS_AWAY_HOURS: '0.001' });
});
afterEach(() => clearTheFloor(service));
afterAll(() => service.stop());

const openOneTask = () =>
  openBatch(service, [...conversations(6), conclusion('k')], { criteria: ['atomicity'] });

async function untilExpired(batch) {
  await eventually(async () =>
    expect(await service.operator.get(`${batch}/history`)).toMatch(
      new RegExp(`"LeaseExpired".*"batch":"${batch.split('/').at(-1)}"`),
    ),
  );
}

test('a late answer is accepted while its slot is free', async () => {
  const [labeler] = await service.addLabelers(2);
  const batch = await openOneTask();
  const task = await nextTask(labeler);
  await untilExpired(batch);

  expect((await labeler.send('POST', `/api/leases/${task.lease}/heartbeat`)).body.code).toBe(
    'lease_expired',
  );
  await answer(labeler, task);
  expect((await service.operator.get(batch)).status).toBe('complete');
});

test('an expired slot goes to somebody else, and then the late answer is refused', async () => {
  const [slow, quick, third] = await service.addLabelers(4);
  const batch = await openBatch(service, [...conversations(6), conclusion('k')], {
    criteria: ['atomicity'],
    responses: 2,
  });
  const task = await nextTask(slow);
  await untilExpired(batch);
  await answer(quick, await nextTask(quick), { count: 1 });
  await answer(third, await nextTask(third), { count: 2 });

  const late = await slow.send('POST', `/api/leases/${task.lease}/answer`, { count: 1 });
  expect(late.body).toMatchObject({ status: 409, code: 'slot_taken' });
});

test('a silent labeler is away until their next request', async () => {
  const [labeler] = await service.addLabelers(1);
  const isAway = async () =>
    (await service.operator.get('/api/people')).find(({ id }) => id === labeler.id).away;
  await eventually(async () => expect(await isAway()).toBe(true));

  await labeler.post('/api/queue/next');
  expect(await isAway()).toBe(false);
});
