import { PassThrough } from 'node:stream';
import { openEventStore } from '#libs/event-store';
import { Replay, SYSTEM, Tokens, Writer } from '#libs/log';
import { EventStoreDbDouble } from '../stores/eventstoredb-double.js';
import { describeIf, eventually, freshWorkspace } from '../stores/support.js';
import { asFile, spreadDataset } from '../support/datasets.js';
import { callerOf, OPERATOR_TOKEN, startTestService } from '../support/service.js';
import { faultyRoute } from './faulty-event-store.js';

const { DATABASE_URL } = process.env;
let double;

const openStore = (workspace) =>
  openEventStore({ workspace, database: null, eventStoreUrl: double.url });
const statusOf = async (caller, path) => (await caller.send('GET', path)).status;

beforeAll(async () => {
  double = await EventStoreDbDouble.start();
});
afterAll(() => double.stop());

test('a fault inside a command fails it and all that is pending, and leaves nobody waiting', async () => {
  const store = await openStore(freshWorkspace());
  const writer = new Writer(store, new Replay());
  const submit = (command) => writer.submit(command, SYSTEM, () => null);

  const outcomes = await Promise.allSettled([
    submit({ type: 'AddPerson', person: 'p', name: 'Labeler', role: 'labeler' }),
    submit({ type: 'DeclareExposure', person: 'p', conversations: 7 }),
  ]);

  expect(outcomes.map(({ status }) => status)).toEqual(['rejected', 'rejected']);
  expect(await writer.failed).toMatchObject({ name: 'TypeError' });
  expect(writer.stop()).toBe(false);
  await store.close();
});

describeIf(DATABASE_URL)('two replicas', () => {
  const workspace = freshWorkspace();
  let route, first, second;

  beforeAll(async () => {
    route = await faultyRoute(double.url);
    const env = { DATABASE_URL, FALINKS_WORKSPACE: workspace };
    first = await startTestService({ ...env, EVENTSTORE_URL: route.url });
    second = await startTestService({ ...env, EVENTSTORE_URL: double.url });
  });
  afterAll(() => Promise.all([first.stop(), second.stop(), route.stop()]));

  test('only the writer is ready, and both give their metrics', async () => {
    await first.addPerson('Labeler');
    await first.operator.get('/api/people');

    expect([
      await statusOf(first.operator, '/health'),
      await statusOf(second.operator, '/health'),
    ]).toEqual([200, 503]);
    expect((await first.operator.get('/metrics')).split('\n')).toEqual(
      expect.arrayContaining([
        'falinks_writer 1',
        'falinks_projection_lag_events 0',
        'falinks_command_duration_seconds_count{route="/api/people",status="201"} 1',
      ]),
    );
    expect(await second.operator.get('/metrics')).toContain('falinks_writer 0');
  });

  test('a writer that alone loses the event store says why, and gives way', async () => {
    await route.down();
    await eventually(() => second.operator.get('/health'));

    expect(first.output).toMatch(/"level":"warn".*"err":\{.*The event store is unavailable/);
    expect(await second.operator.get('/api/people')).toHaveLength(1);
    await route.up();
  });

  test('a token that the old writer stores late still replaces the one before it', async () => {
    const person = await second.addPerson('Auditor', 'auditor');
    const store = await openStore(workspace);
    await new Tokens(store).issue(person.id, 'the-late-token');
    await store.close();

    await eventually(() => callerOf(second, 'the-late-token').get('/api/me'));
    expect(await statusOf(person, '/api/me')).toBe(401);
  });

  test('SIGTERM lets a request in flight finish, and hands over', async () => {
    const [file, body] = [asFile(spreadDataset(6, 3)), new PassThrough()];
    const headers = { authorization: `Bearer ${OPERATOR_TOKEN}` };
    const importing = fetch(`${second.url}/api/datasets`, {
      method: 'POST',
      headers,
      body,
      duplex: 'half',
    });
    // More than the sockets hold, so the write ends only once the service is reading.
    await new Promise((resolve) => body.write('\n'.repeat(16_000_000), resolve));
    await new Promise((resolve) => body.write('\n'.repeat(1_000_000), resolve));

    const stopping = second.kill('SIGTERM');
    await eventually(() => expect(second.operator.get('/health')).rejects.toThrow());
    body.end(file);

    expect((await importing).status).toBe(201);
    await stopping;
    expect(second.process.exitCode).toBe(0);
    expect(await eventually(() => first.operator.get('/api/datasets'))).toHaveLength(1);
  });
});
