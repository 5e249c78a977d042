import { connect } from 'node:net';
import { inspect } from 'node:util';

import { DatabaseUnavailableError, openDatabase } from '#libs/database';
import { appendSurely, openEventStore, StoreUnavailableError } from '#libs/event-store';

import { openGate } from './gate.js';
import { behavesAsADatabase, expectAppendOnly } from './queries.js';
import { hasPostgres, startScratchPostgres } from './scratch-postgres.js';
import {
  allOf,
  describeIf,
  eventually,
  follow,
  freshWorkspace,
  newRecords,
  numbered,
} from './support.js';

test.each(['', 'a"b', 'a.b', '$all', 'pg_catalog', 'x'.repeat(64)])(
  'refuses the workspace name "%s"',
  async (workspace) => {
    await expect(openDatabase({ workspace, dataFolder: '' })).rejects.toThrow(/workspace name/);
  },
);

test.each(['mysql://me:hunter2@127.0.0.1/db', 'postgres://127.0.0.1:1/hunter2@127.0.0.1/db'])(
  'refuses the URL %s without quoting it',
  async (url) => {
    const error = await openDatabase({ workspace: 'w', url, dataFolder: '' }).catch((e) => e);

    expect(error.message).toMatch(/must look like/);
    expect(inspect(error)).not.toContain('hunter2');
  },
);

describeIf(hasPostgres)('a Postgres server', () => {
  const opened = [];
  let server, database;

  async function open(workspace = freshWorkspace(), url = server.url) {
    const database = await openDatabase({ workspace, url, dataFolder: '' });
    opened.push(database);
    return database;
  }

  beforeAll(async () => {
    server = await startScratchPostgres();
    database = await open();
  });

  afterAll(async () => {
    await Promise.all(opened.map((each) => each.close()));
    await server.remove();
  });

  describe('as a database', () => behavesAsADatabase(() => database));

  test('lets replicas start together, and keeps their events append-only', async () => {
    const workspace = freshWorkspace();
    const startReplica = async () => {
      const database = await open(workspace);
      await database.execute('create table if not exists model (n int primary key)');
      await openEventStore({ workspace, database });
      return database;
    };

    const [replica] = await Promise.all(Array.from({ length: 6 }, startReplica));
    await expectAppendOnly(replica);
  });

  test('grants a lock to one replica of each workspace', async () => {
    const workspace = freshWorkspace();
    const [first, second] = [await open(workspace), await open(workspace)];

    const lock = await first.tryLock('writer');
    expect(await second.tryLock('writer')).toBeNull();
    expect(await database.tryLock('writer')).not.toBeNull();

    await lock.release();
    expect(await second.tryLock('writer')).not.toBeNull();

    await second.close();
    expect(await first.tryLock('writer')).not.toBeNull();
  });

  test('names a wrong password as the cause, without showing it', async () => {
    const error = await open('w', server.url.replace(server.password, 'hunter2')).catch((e) => e);

    expect(error.message).toMatch(/password authentication failed/);
    expect(inspect(error, { depth: null, showHidden: true })).not.toContain('hunter2');
  });

  test('refuses a database that cannot hold every script', async () => {
    await database.query(`create database latin encoding 'LATIN1' template template0`);

    await expect(open('w', server.url.replace(/postgres$/, 'latin'))).rejects.toThrow(/UTF8/);
  });

  test('loses its lock and nothing else in a crash under load', async () => {
    const store = await openEventStore({ workspace: 'w', database });
    const lock = await database.tryLock('leader');
    const follower = follow(store, 's');
    const records = newRecords(200);

    const appending = (async () => {
      for (const [index, record] of records.entries()) {
        await appendSurely(store, 's', index - 1, [record], { deadlineMs: 60_000 });
      }
    })();

    await follower.until(1);
    await server.stop({ crash: true });
    await lock.lost;
    await expect(database.query('select 1')).rejects.toThrow(DatabaseUnavailableError);
    await expect(database.tryLock('leader')).rejects.toThrow(DatabaseUnavailableError);
    await expect(store.head('s')).rejects.toThrow(StoreUnavailableError);

    await server.start();
    await appending;
    await follower.until(records.length);
    expect(await follower.stop()).toEqual(numbered(records));
    expect(await allOf(store.read('s'))).toEqual(numbered(records));
  });

  test('gives up on a server that went silent, but not on a slow statement', async () => {
    let silent = false;
    const gate = await openGate((socket) => {
      const upstream = connect(server.port, '127.0.0.1').on('error', () => {});
      socket.on('data', (bytes) => silent || upstream.write(bytes));
      socket.on('close', () => upstream.destroy());
      upstream.pipe(socket);
    });
    const gated = await open('w', server.url.replace(`:${server.port}/`, `:${gate.port}/`));

    silent = true;
    await Promise.all([
      expect(gated.query('select 1')).rejects.toThrow(DatabaseUnavailableError),
      expect(database.query('select from pg_sleep(3)')).resolves.toHaveLength(1),
    ]);

    silent = false;
    await eventually(() => gated.query('select 1'));
    await gated.close();
    await gate.down();
  });
});
