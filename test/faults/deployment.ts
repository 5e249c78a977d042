import pg from 'pg';
import { startScratchPostgres } from '../stores/scratch-postgres.js';
import { eventually, freshWorkspace } from '../stores/support.js';
import { startTestService } from '../support/service.js';
import { startFaultyEventStore } from './faulty-event-store.js';

/** Two replicas of one workspace, on a Postgres server of their own, and the faults they can meet. */
export class Deployment {
  readonly workspace = freshWorkspace();
  readonly replicas = [];
  readonly takeoversMs = [];
  readonly refusalsMs = [];
  postgres;
  eventStore;

  async start({ eventsInPostgres }) {
    this.postgres = await startScratchPostgres();
    this.eventStore = eventsInPostgres ? null : await startFaultyEventStore();
    const env = {
      FALINKS_WORKSPACE: this.workspace,
      DATABASE_URL: this.postgres.url,
      EVENTSTORE_URL: this.eventStore?.url ?? '',
    };
    await Promise.all([1, 2].map(async () => this.replicas.push(await startTestService(env))));
  }

  async stop() {
    await Promise.all(this.replicas.map((replica) => replica.stop()));
    await this.eventStore?.stop();
    await this.postgres?.remove();
  }

  /** Lends `work` a connection of its own to the workspace's schema. */
  async sql(work) {
    const client = new pg.Client(this.postgres.url).on('error', () => {});
    await client.connect();
    try {
      await client.query(`set search_path to ${this.workspace}`);
      return await work({ query: async (text) => (await client.query(text)).rows });
    } finally {
      await client.end();
    }
  }

  writer(among = this.replicas) {
    return eventually(() =>
      Promise.any(among.map((replica) => replica.operator.get('/health').then(() => replica))),
    );
  }

  async killWriter() {
    const writer = await this.writer();
    await writer.kill();
    const killedAt = performance.now();
    await this.writer();
    this.takeoversMs.push(performance.now() - killedAt);
    await writer.start();
  }

  /** The writer stands still and loses its lock, then wakes up believing that it is the writer. */
  async splitBrain() {
    const writer = await this.writer();
    writer.process.kill('SIGSTOP');
    try {
      await this.sql(({ query }) =>
        query("select pg_terminate_backend(pid) from pg_locks where locktype = 'advisory'"),
      );
      const successor = await this.writer(this.replicas.filter((replica) => replica !== writer));
      // An event of the successor's own, with which the old writer's next append must collide.
      await successor.operator.post('/api/people', { name: 'Witness', role: 'auditor' });
    } finally {
      writer.process.kill('SIGCONT');
    }
  }

  async restartPostgres() {
    const writer = await this.writer();
    await this.postgres.stop({ crash: true });
    await this.expectRefusals(writer);
    await this.postgres.start();
  }

  async interruptEventStore() {
    const writer = await this.writer();
    await this.eventStore.down();
    await this.expectRefusals(writer);
    await this.eventStore.up();
  }

  /** A lock holds the projector's transaction up after its first write, and then it is killed. */
  killProjector() {
    return this.sql(async ({ query }) => {
      await query('begin; lock table read_pairs in exclusive mode');
      await eventually(async () => {
        const killed = await query(`select pg_terminate_backend(pid) from pg_locks
          where not granted and relation = 'read_pairs'::regclass`);
        expect(killed).not.toEqual([]);
      });
    });
  }

  private async expectRefusals({ operator }) {
    const requests = [
      ['GET', '/health'],
      ['POST', '/api/people/nobody/token'],
    ];
    const downAt = performance.now();
    await Promise.all(
      requests.map(([method, path]) =>
        eventually(async () => expect((await operator.send(method, path)).status).toBe(503)),
      ),
    );
    this.refusalsMs.push(performance.now() - downAt);
  }
}
