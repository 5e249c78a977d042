import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

import { DatabaseUnavailableError, openDatabase } from '#libs/database';
import { openEventStore } from '#libs/event-store';

import { scratchFolder } from '../support/files.js';
import { behavesAsADatabase, expectAppendOnly } from './queries.js';
import { allOf, eventually, newRecord } from './support.js';

// A folder takes seconds to make, so these tests follow one through its life.
const scratch = scratchFolder();
const dataFolder = join(scratch, 'my data');
const settings = { workspace: 'main', dataFolder };

afterAll(() => rmSync(scratch, { recursive: true }));

function runProcess(script) {
  const child = spawn(process.execPath, [join(import.meta.dirname, script), dataFolder], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const lines = [];
  createInterface(child.stdout).on('line', (line) => lines.push(line));
  const closed = once(child, 'close');

  return { lines, closed, kill: () => child.kill('SIGKILL') && closed };
}

test('survives a kill during its first start, and another under load', async () => {
  const first = runProcess('append-for-ever.js');
  await eventually(() => expect(existsSync(join(dataFolder, 'postgres'))).toBe(true));
  await first.kill();
  // The worst moment: the file that marks a cluster is there, and the rest is not.
  writeFileSync(join(dataFolder, 'postgres', 'PG_VERSION'), '19\n');

  const second = runProcess('append-for-ever.js');
  await eventually(() => expect(second.lines.length).toBeGreaterThan(50));
  await expect(openDatabase(settings)).rejects.toThrow(/my data is in use by another Falinks/);
  await second.kill();

  const database = await openDatabase(settings);
  const store = await openEventStore({ ...settings, database });
  const stored = (await allOf(store.read('load'))).map(({ id }) => id);
  await expectAppendOnly(database);
  await database.close();

  const acknowledged = second.lines.flatMap((line) => line.split(' '));
  expect(stored.slice(0, acknowledged.length)).toEqual(acknowledged);
  expect([0, 3]).toContain(stored.length - acknowledged.length);
});

test('a table of events that lacks its append function is written to again', async () => {
  const database = await openDatabase(settings);
  await database.execute('drop function append_events');
  const store = await openEventStore({ ...settings, database });
  const record = newRecord();
  await store.append('later', -1, [record]);
  const stored = await allOf(store.read('later'));
  await database.close();

  expect(stored).toEqual([{ ...record, revision: 0 }]);
});

test('keeps its folders private', () => {
  expect(statSync(dataFolder).mode & 0o777).toBe(0o700);
  expect(statSync(join(dataFolder, 'postgres')).mode & 0o777).toBe(0o700);
});

test('syncs its log to the disk at each commit, and stops when that fails', async () => {
  const { lines, closed } = runProcess('watch-syncs.js');
  await closed;

  expect(lines).toEqual(['synced', 'synced', 'synced', expect.stringMatching(/PANIC.*fsync/)]);
});

test('does not write over a folder that is not its own', async () => {
  mkdirSync(join(scratch, 'postgres'));

  await expect(openDatabase({ ...settings, dataFolder: scratch })).rejects.toThrow(/PG_VERSION/);
});

describe('once open', () => {
  let database;

  beforeAll(async () => {
    database = await openDatabase({ ...settings, workspace: 'Other-team' });
  });

  afterAll(() => database.close());

  behavesAsADatabase(() => database);

  test('does not see the tables of another workspace', async () => {
    await expect(database.query('select from events')).rejects.toThrow(/does not exist/);
  });

  test('checkpoints and vacuums by itself', async () => {
    const upkeep = () =>
      database.query(`select redo_lsn, vacuum_count
        from pg_control_checkpoint(), pg_stat_user_tables where relname = 'numbers'`);
    const [before] = await upkeep();

    await database.execute(`
      insert into numbers select generate_series(1, 6000);
      delete from numbers;
      select pg_logical_emit_message(true, '', repeat('x', 1000000)) from generate_series(1, 140)`);

    await eventually(async () => {
      const [after] = await upkeep();
      expect(after.redo_lsn).not.toBe(before.redo_lsn);
      expect(after.vacuum_count).toBe(1);
    });
  });

  test('recovers from the end of its Postgres', async () => {
    await database.query('insert into numbers values (1)');

    await expect(database.execute('set exit_on_error = on; select 1 / 0')).rejects.toThrow(
      DatabaseUnavailableError,
    );
    expect(await database.query('select n from numbers')).toEqual([{ n: 1 }]);
  });
});
