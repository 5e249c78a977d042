import { dumpTables } from '../read-side/support.js';
import { hasPostgres } from '../stores/scratch-postgres.js';
import { describeIf } from '../stores/support.js';
import { startTestService } from '../support/service.js';
import { Crew } from './crew.js';
import { Deployment } from './deployment.js';

const LABELERS = 16;
const ANSWERS_BETWEEN_FAULTS = 40;
const HOUR_MS = 3_600_000;

/** By default each kind of fault strikes once. FAULTS=100 makes it the long run. */
const faultCount = Number(process.env.FAULTS ?? 0);

function faultsOf(deployment) {
  const { eventStore } = deployment;
  return [
    () => deployment.killWriter(),
    () => deployment.restartPostgres(),
    () => deployment.killProjector(),
    () => deployment.splitBrain(),
    ...(eventStore
      ? [
          () => eventStore.cutAppend({ stored: false }),
          () => eventStore.cutAppend({ stored: true }),
          () => deployment.interruptEventStore(),
        ]
      : []),
  ];
}

async function expectReadModelsToEqualARebuild(deployment, crew) {
  const live = await deployment.sql(dumpTables);
  await deployment.sql(({ query }) => query('drop table read_checkpoint'));
  await crew.asOperator('GET', '/api/batches');

  expect(live.read_pairs.length).toBeGreaterThan(0);
  expect(await deployment.sql(dumpTables)).toEqual(live);
}

describeIf(hasPostgres)('two replicas under faults', () => {
  test.each([
    { events: 'EventStoreDB', eventsInPostgres: false },
    { events: 'Postgres', eventsInPostgres: true },
  ])(
    'lose and double nothing, with events in $events',
    async (options) => {
      const deployment = new Deployment();
      const crew = new Crew(deployment.replicas);
      try {
        await deployment.start(options);
        await crew.start(LABELERS);
        const faults = faultsOf(deployment);
        for (let struck = 0; struck < (faultCount || faults.length); struck++) {
          await crew.progress(ANSWERS_BETWEEN_FAULTS);
          await faults[struck % faults.length]();
        }

        await crew.finish();
        await crew.verify(deployment.replicas[0].dataFolder);
        await expectReadModelsToEqualARebuild(deployment, crew);
        if (faultCount > 0) {
          console.log({
            answers: crew.acknowledged.size,
            slowestTakeoverMs: Math.max(...deployment.takeoversMs),
            slowestRefusalMs: Math.max(...deployment.refusalsMs),
          });
        }
      } finally {
        crew.abandon();
        await deployment.stop();
      }
    },
    faultCount > 0 ? HOUR_MS : 240_000,
  );
});

test('the embedded database keeps every acknowledged answer and exposure through kill -9', async () => {
  const service = await startTestService();
  const crew = new Crew([service]);
  try {
    await crew.start(LABELERS);
    // The first kill falls among the blind tasks, and the second among the revealing ones.
    for (const answers of [ANSWERS_BETWEEN_FAULTS, 300]) {
      await crew.progress(answers);
      await service.kill('SIGKILL');
      await service.start();
    }

    await crew.finish();
    await crew.verify(service.dataFolder);
  } finally {
    crew.abandon();
    await service.stop();
  }
});
