import { EventStoreDbDouble } from '../stores/eventstoredb-double.js';
import { describeIf, freshWorkspace } from '../stores/support.js';
import { spreadDataset } from '../support/datasets.js';
import { openBatch, takeTurns } from '../support/labeling.js';
import { callerOf, startTestService } from '../support/service.js';

const { DATABASE_URL, EVENTSTORE_URL } = process.env;

describeIf(DATABASE_URL)('two workspaces on the same servers', () => {
  test.each(['Postgres', 'EventStoreDB'])(
    'never see each other, with events in %s',
    async (events) => {
      const double = await EventStoreDbDouble.start();
      const env = {
        DATABASE_URL,
        EVENTSTORE_URL: events === 'Postgres' ? '' : (EVENTSTORE_URL ?? double.url),
      };
      const name = freshWorkspace();
      const [busy, idle] = await Promise.all(
        [name, `${name}-b`].map((FALINKS_WORKSPACE) =>
          startTestService({ ...env, FALINKS_WORKSPACE }),
        ),
      );
      try {
        const labelers = await busy.addLabelers(2);
        const batch = await openBatch(busy, spreadDataset(6, 3), {});
        await takeTurns(labelers);

        expect((await busy.operator.get(`${batch}/export`)).labels).toHaveLength(15);
        for (const list of ['people', 'datasets', 'batches']) {
          expect(await idle.operator.get(`/api/${list}`)).toEqual([]);
        }
        expect((await callerOf(idle, labelers[0].token).send('GET', '/api/me')).status).toBe(401);
      } finally {
        await Promise.all([busy.stop(), idle.stop(), double.stop()]);
      }
    },
  );
});
