import { chunk } from 'es-toolkit/array';
import { LABELING_STREAM } from '#events';
import { writeBulk } from '#libs/event-store';
import { BatchLedger, buildExport } from '#libs/export';
import { withSortedKeys } from '#libs/files';

/** Text that `text` and `jsonb` columns refuse or alter, and that a spreadsheet would run. */
export const AWKWARD_TEXT = '=1+1 nul\0 lone\ud800 "quoted"\\ line\nbreak, {שלום}';

/** Stores what the store still lacks of a world's bulk streams. */
export async function storeStreams(store, world) {
  for (const [stream, lines] of world.streams) {
    if ((await store.head(stream)) < 0) {
      await writeBulk(store, stream, lines);
    }
  }
}

/** Stores what the store still lacks of a world's log, up to a revision, and gives that. */
export async function storeWorld(store, world, last = world.records.length - 1) {
  await storeStreams(store, world);
  const first = (await store.head(LABELING_STREAM)) + 1;
  for (const records of chunk(world.records.slice(first, last + 1), 500)) {
    await store.append(LABELING_STREAM, records[0].revision - 1, records);
  }
  return last;
}

/** A batch's export, folded in memory from the world's events. */
export function exportOfWorld(world, batch, { revision = Infinity, partition = null } = {}) {
  const ledger = new BatchLedger(batch);
  for (const event of world.events.slice(0, revision + 1)) {
    ledger.apply(event, world.sampleOf(event));
  }

  const { facts, pairs, nameOf } = ledger;
  const conclusionOf = (id) => world.dataset.conclusions.get(id);
  return buildExport({ facts, pairs, partition, nameOf, conclusionOf });
}

/** Every row of the projected tables, but for counters that have gone back to zero. */
export async function dumpTables(database) {
  const tables = await database.query(`select tablename from pg_tables
    where schemaname = current_schema() and tablename like 'read\\_%'
    and tablename not in ('read_checkpoint', 'read_materials') order by 1`);
  const isSpent = ({ subject, ...row }) =>
    subject && Object.entries(row).every(([name, value]) => name === 'batch' || value === 0);

  const dump = {};
  for (const { tablename } of tables) {
    const rows = await database.query(`select * from ${tablename}`);
    dump[tablename] = rows
      .filter((row) => !isSpent(row))
      .map((row) => JSON.stringify(withSortedKeys(row)))
      .sort();
  }
  return dump;
}
