import { createHash } from 'node:crypto';
import { rmSync } from 'node:fs';

import { openDatabase } from '#libs/database';
import {
  appendSurely,
  MAX_APPEND_BYTES,
  NO_STREAM,
  openEventStore,
  readBulk,
  recordBytes,
  RevisionConflictError,
  writeBulk,
} from '#libs/event-store';

import { scratchFolder } from '../support/files.js';
import { EventStoreDbDouble } from './eventstoredb-double.js';
import {
  allOf,
  describeIf,
  follow,
  freshWorkspace,
  newRecord,
  newRecords,
  numbered,
  pagesOf,
} from './support.js';

const { DATABASE_URL, EVENTSTORE_URL } = process.env;

// Each backend gives the settings for a store on a workspace, and a way to clean up.

async function embedded() {
  const dataFolder = scratchFolder();
  const database = await openDatabase({ workspace: 'test', dataFolder });

  return {
    async settingsFor(workspace) {
      // A folder has one user at a time and takes seconds to make, so the tests share it.
      await database.execute('drop table if exists events');
      return { workspace, database };
    },
    async stop() {
      await database.close();
      rmSync(dataFolder, { recursive: true });
    },
  };
}

async function postgresServer() {
  const databases = new Map();

  return {
    async settingsFor(workspace) {
      const database = await openDatabase({ workspace, url: DATABASE_URL, dataFolder: '' });
      databases.set(workspace, database);
      return { workspace, database };
    },
    async stop() {
      for (const [workspace, database] of databases) {
        await database.execute(`drop schema "${workspace}" cascade`);
        await database.close();
      }
    },
  };
}

const eventStoreDb = (eventStoreUrl, stop = async () => {}) => ({
  settingsFor: async (workspace) => ({ workspace, eventStoreUrl }),
  stop,
});

async function double() {
  const server = await EventStoreDbDouble.start();
  return eventStoreDb(server.url, () => server.stop());
}

function conformance(startBackend, { isShared = true } = {}) {
  let backend, settings, store, otherProcess;

  beforeAll(async () => {
    backend = await startBackend();
  });

  beforeEach(async () => {
    settings = await backend.settingsFor(freshWorkspace());
    store = await openEventStore(settings);
    otherProcess = await openEventStore(settings);
  });

  afterEach(() => Promise.all([store.close(), otherProcess.close()]));
  afterAll(() => backend.stop());

  test('a missing stream is empty, and an empty append leaves it so', async () => {
    await store.append('s', NO_STREAM, []);

    expect(await pagesOf(store.read('s'))).toEqual([]);
    expect(await store.head('s')).toBe(NO_STREAM);
  });

  test('numbers each stream from 0, and reads any range', async () => {
    const records = newRecords(5);
    await store.append('s', NO_STREAM, records.slice(0, 2));
    await store.append('S', NO_STREAM, newRecords(1));
    await store.append('s', 1, records.slice(2));
    const stored = numbered(records);

    expect(await store.head('s')).toBe(4);
    expect(await allOf(store.read('s'))).toEqual(stored);
    expect(await allOf(store.read('s', { from: 1, to: 3 }))).toEqual(stored.slice(1, 4));
    expect(await allOf(store.read('s', { from: 4, to: 99 }))).toEqual(stored.slice(4));
    expect(await pagesOf(store.read('s', { from: 5 }))).toEqual([]);
    expect(await pagesOf(store.read('s', { to: NO_STREAM }))).toEqual([]);
  });

  test('gives back every JSON text exactly', async () => {
    const texts = [
      '{"b":1,"2":2,"a":3}',
      '{ "spaced" :\n[1.0, 1e3, 12345678901234567890] }',
      '{"twice":1,"twice":2}',
      '{"__proto__":{"x":1},"toJSON":1,"constructor":2}',
      JSON.stringify({ text: 'NUL \0, lone \ud83d, 😀, ভাষা, "quotes", \\ and {a,b}' }),
      '"{}"',
      '[]',
      'null',
      '0',
    ];
    const records = texts.map((text) => newRecord(text, text));
    await store.append("it's/a stream ü", NO_STREAM, records);

    expect(await allOf(store.read("it's/a stream ü"))).toEqual(numbered(records));
  });

  test.each([NO_STREAM, 0, 2, 7])('refuses revision %i for a stream at 1', async (revision) => {
    await store.append('s', NO_STREAM, newRecords(2));

    await expect(store.append('s', revision, newRecords(3))).rejects.toThrow(RevisionConflictError);
    expect(await store.head('s')).toBe(1);
  });

  test('refuses a revision for a missing stream', async () => {
    await expect(store.append('s', 0, newRecords(1))).rejects.toThrow(RevisionConflictError);
    expect(await store.head('s')).toBe(NO_STREAM);
  });

  test('a repeat adds nothing, even after later appends, but a partial one conflicts', async () => {
    const [first, second] = [newRecords(2), newRecords(2)];
    await store.append('s', NO_STREAM, first);
    await store.append('s', NO_STREAM, first);
    await store.append('s', 1, second);
    await otherProcess.append('s', NO_STREAM, first);
    await otherProcess.append('s', 1, second);

    await expect(store.append('s', 1, [...second, newRecord()])).rejects.toThrow(
      RevisionConflictError,
    );
    expect(await allOf(store.read('s'))).toEqual(numbered([...first, ...second]));
  });

  test('of racing appends exactly one is stored, and whole', async () => {
    const groups = Array.from({ length: 8 }, (_, index) => newRecords(1 + index));
    const outcomes = await Promise.allSettled(
      groups.map((group, index) =>
        (index % 2 ? store : otherProcess).append('s', NO_STREAM, group),
      ),
    );

    const winners = groups.filter((_, index) => outcomes[index].status === 'fulfilled');
    const conflicts = outcomes.filter(({ reason }) => reason instanceof RevisionConflictError);
    expect([winners.length, conflicts.length]).toEqual([1, 7]);
    expect(await allOf(store.read('s'))).toEqual(numbered(winners[0]));
  });

  test('a repeat that races its original succeeds', async () => {
    const records = newRecords(3);

    // EventStoreDB lets such a repeat time out, and takes the next one.
    await Promise.all(
      [store, otherProcess].map((each) => appendSurely(each, 's', NO_STREAM, records)),
    );

    expect(await allOf(store.read('s'))).toEqual(numbered(records));
  });

  test('takes an append at the size limit, and refuses one byte more', async () => {
    const room = MAX_APPEND_BYTES - recordBytes(newRecord('""'));
    const ofLength = (length) => [newRecord(`"${'x'.repeat(length)}"`)];

    await expect(store.append('s', NO_STREAM, ofLength(room + 1))).rejects.toThrow(/limit/);
    await store.append('s', NO_STREAM, ofLength(room));
    expect((await allOf(store.read('s'))).map(recordBytes)).toEqual([MAX_APPEND_BYTES]);
  });

  test.each([
    ['an id that is no UUID', { id: 'one' }],
    ['an empty type', { type: '' }],
    ['a raw NUL', { data: '"\0"' }],
    ['a raw lone surrogate', { metadata: '"\ud83d"' }],
  ])('refuses %s', async (_fault, change) => {
    const records = [newRecord(), { ...newRecord(), ...change }];

    await expect(store.append('s', NO_STREAM, records)).rejects.toThrow(RangeError);
    expect(await store.head('s')).toBe(NO_STREAM);
  });

  test('reads in bounded pages, and can be left early', async () => {
    const large = Array.from({ length: 8 }, () => newRecord(`"${'x'.repeat(300_000)}"`));
    const small = newRecords(1_200);
    for (const [index, record] of large.entries()) {
      await store.append('s', index - 1, [record]);
    }
    await store.append('s', 7, small);

    for await (const page of store.read('s')) {
      expect(page[0].revision).toBe(0);
      break;
    }

    const pages = await pagesOf(store.read('s'));
    expect(pages.flat().map(({ id }) => id)).toEqual([...large, ...small].map(({ id }) => id));
    for (const page of pages) {
      expect(page.length).toBeGreaterThan(0);
      expect(page.length).toBeLessThanOrEqual(1_000);
      expect(JSON.stringify(page).length).toBeLessThan(1_000_000);
    }
  });

  test.each([0, 2, 3, 5])('a subscription from %i has no gap or repeat', async (from) => {
    const records = newRecords(24);
    await store.append('s', NO_STREAM, records.slice(0, 3));
    const follower = follow(store, 's', from);

    for (let next = 3; next < records.length; next++) {
      await (next % 4 ? store : otherProcess).append('s', next - 1, [records[next]]);
      await store.append('other', next - 4, newRecords(1));
    }

    await follower.until(records.length - from);
    expect(await follower.stop()).toEqual(numbered(records).slice(from));
  });

  test('a subscription waits for a stream, takes a burst, and ends with the store', async () => {
    const follower = follow(store, 's');
    const records = newRecords(1_201);
    await otherProcess.append('s', NO_STREAM, records.slice(0, 1));
    await follower.until(1);
    await store.append('s', 0, records.slice(1));
    await follower.until(records.length);

    await store.close();
    await follower.ended;
    expect(await follower.stop()).toEqual(numbered(records));
  });

  test('a bulk stream holds lines of any length and content', async () => {
    const lines = [
      '{}',
      // The two lengths put a surrogate pair across a cut, wherever the cuts are.
      JSON.stringify('😀'.repeat(300_000)),
      JSON.stringify(`${'😀'.repeat(100_000)}x${'😀'.repeat(100_000)}`),
      JSON.stringify('\0"\\'.repeat(50_000)),
      ...Array.from({ length: 3_000 }, (_, index) => `{"index":${index}}`),
    ];
    const digest = createHash('sha256')
      .update(`${lines.join('\n')}\n`)
      .digest('hex');

    const ref = await writeBulk(store, 'bulk', lines);
    expect(ref).toEqual({ stream: 'bulk', digest, lines: lines.length });
    expect(await allOf(readBulk(store, ref))).toEqual(lines);
  });

  if (isShared) {
    test('workspaces never see each other, whatever their names', async () => {
      const neighbor = await openEventStore(await backend.settingsFor(`${settings.workspace}-a`));
      await store.append('s', NO_STREAM, newRecords(1));
      await store.append('a-s', NO_STREAM, newRecords(1));
      await store.append('a.s', NO_STREAM, newRecords(1));

      expect(await neighbor.head('s')).toBe(NO_STREAM);
      await neighbor.close();
    });
  }
}

describe('the embedded Postgres', () => conformance(embedded, { isShared: false }));
describe('the EventStoreDB double', () => conformance(double));
describeIf(DATABASE_URL)('a Postgres server', () => conformance(postgresServer));
describeIf(EVENTSTORE_URL)('EventStoreDB', () => conformance(() => eventStoreDb(EVENTSTORE_URL)));
