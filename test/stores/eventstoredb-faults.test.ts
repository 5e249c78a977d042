import {
  appendSurely,
  NO_STREAM,
  openEventStore,
  readBulk,
  RevisionConflictError,
  StoreUnavailableError,
  writeBulk,
} from '#libs/event-store';

import { EventStoreDbDouble } from './eventstoredb-double.js';
import { allOf, follow, newRecords, numbered } from './support.js';

/** Each test has a double of its own, so those that wait for a deadline can wait together. */
function scenario(name, run) {
  test.concurrent(name, async () => {
    const double = await EventStoreDbDouble.start();
    const store = await openEventStore({ workspace: 'w', eventStoreUrl: double.url });

    try {
      await run({ double, store, records: newRecords(6) });
      expect(double.pendingFaults).toBe(0);
    } finally {
      await store.close();
      await double.stop();
    }
  });
}

for (const fault of ['cut before storing', 'cut after storing', 'hang', 'hang after storing']) {
  scenario(`${fault}: unclear, and safe to repeat`, async ({ double, store, records }) => {
    double.failNextAppend(fault);
    await expect(store.append('s', NO_STREAM, records)).rejects.toThrow(StoreUnavailableError);
    expect(await store.head('s')).toBe(fault.endsWith('after storing') ? 5 : NO_STREAM);

    await appendSurely(store, 's', NO_STREAM, records);
    expect(await allOf(store.read('s'))).toEqual(numbered(records));
  });
}

for (const kind of ['hang', 'end cleanly', 'cut']) {
  scenario(`${kind}: a read throws or is whole`, async ({ double, store, records }) => {
    await store.append('s', NO_STREAM, records);

    double.failNextRead({ kind, afterEvents: 0 });
    await expect(allOf(store.read('s'))).rejects.toThrow(StoreUnavailableError);
    expect(await allOf(store.read('s'))).toEqual(numbered(records));
  });
}

scenario('a read that was cut short goes on where it was', async ({ double, store }) => {
  const records = newRecords(1_100);
  await store.append('s', NO_STREAM, records);

  double.failNextRead({ kind: 'end cleanly', afterEvents: 2 });
  double.failNextRead({ kind: 'end cleanly', afterEvents: 1_050 });
  expect(await allOf(store.read('s'))).toEqual(numbered(records));
});

scenario('a subscription resumes after every kind of end', async ({ double, store, records }) => {
  const follower = follow(store, 's');
  const ends = [
    () => double.endSubscriptionsCleanly(),
    () => double.cutConnections(),
    async () => {
      await double.down();
      await expect(store.head('s')).rejects.toThrow(StoreUnavailableError);
      await double.up();
    },
  ];

  for (const [index, end] of ends.entries()) {
    await appendSurely(store, 's', index - 1, [records[index]]);
    await follower.until(index + 1);
    await end();
  }

  await appendSurely(store, 's', 2, records.slice(3));
  await follower.until(6);
  expect(await follower.stop()).toEqual(numbered(records));
});

scenario('appendSurely stops at its limit, or a conflict', async ({ double, store, records }) => {
  const append = (persistence) => appendSurely(store, 's', NO_STREAM, records, persistence);

  for (const persistence of [{ attempts: 1 }, { deadlineMs: 0 }, { signal: AbortSignal.abort() }]) {
    double.failNextAppend('cut before storing');
    await expect(append(persistence)).rejects.toThrow(StoreUnavailableError);
  }

  await appendSurely(store, 's', NO_STREAM, newRecords(1));
  double.failNextAppend('cut before storing');
  await expect(append()).rejects.toThrow(RevisionConflictError);
});

scenario('a bulk stream survives unclear appends', async ({ double, store }) => {
  const lines = Array.from({ length: 5 }, (_, index) => `"${String(index).repeat(100_000)}"`);
  double.failNextAppend('cut after storing');
  double.failNextAppend('cut before storing');

  expect(await allOf(readBulk(store, await writeBulk(store, 'b', lines)))).toEqual(lines);
});

scenario('a bulk stream must be new, and match its reference', async ({ store }) => {
  const ref = await writeBulk(store, 'b', ['1', '2']);
  const empty = await writeBulk(store, 'empty', []);

  expect(await allOf(readBulk(store, empty))).toEqual([]);
  await expect(writeBulk(store, 'b', ['3'])).rejects.toThrow(RevisionConflictError);
  await expect(writeBulk(store, 'c', ['[\n]'])).rejects.toThrow(/line break/);

  for (const change of [{ digest: empty.digest }, { lines: 3 }, { stream: 'missing' }]) {
    await expect(allOf(readBulk(store, { ...ref, ...change }))).rejects.toThrow(/digest/);
  }
});
