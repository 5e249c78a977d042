import { hash, randomUUID } from 'node:crypto';
import { CHAIN_START, LABELING_STREAM, fromRecord } from '#events';
import type { Database, Queryable, Statement } from '#libs/database';
import { type EventStore, NO_STREAM } from '#libs/event-store';
import { RULES_VERSION } from '#libs/protocol';
import { READ_MODELS } from '../models/index.js';
import type { Generation } from '../table.js';

/** How far one set of tables has followed the labeling stream. */
export interface Checkpoint {
  /** New for every rebuild. */
  build: string;
  revision: number;
  head: string;
}

/** Raise this when a projector writes something else into unchanged columns. */
const CONTENT_VERSION = 1;

const UNDEFINED_TABLE = '42P01';
const DIVISION_BY_ZERO = '22012';

const TABLES = READ_MODELS.flatMap(({ tables }) => tables);

// Everybody locks the checkpoint first, so a swap cannot deadlock with a query or a projector.
const NAMES = ['checkpoint', ...TABLES.map(({ name }) => name)];

function definitions(generation: Generation): string {
  return TABLES.map((table) => table.definition(generation)).join(';\n');
}

const LAYOUT = hash('sha256', `${RULES_VERSION} ${CONTENT_VERSION} ${definitions('read_')}`);

export function dropScript(generation: Generation): string {
  return `drop table if exists ${NAMES.map((name) => generation + name).join(', ')}`;
}

export async function createNextTables(database: Database): Promise<Checkpoint> {
  const build = randomUUID();
  await database.execute(`
    ${dropScript('next_')};
    create table next_checkpoint (layout text, build text, revision bigint, head text);
    insert into next_checkpoint values ('${LAYOUT}', '${build}', ${NO_STREAM}, '${CHAIN_START}');
    ${definitions('next_')}`);

  return { build, revision: NO_STREAM, head: CHAIN_START };
}

/** Puts the rebuilt tables in the place of the live ones, in one transaction. */
export async function swapTables(database: Database, { build }: Checkpoint): Promise<void> {
  await database.execute(`
    lock table next_checkpoint;
    select 1 / count(*) from next_checkpoint where build = '${build}';
    ${dropScript('read_')};
    ${NAMES.map((name) => `alter table next_${name} rename to read_${name}`).join(';\n')}`);
}

/** A compare-and-set. It fails its transaction, by dividing by zero, if another got there first. */
export function moveCheckpoint(
  generation: Generation,
  from: Checkpoint,
  to: Checkpoint,
): Statement {
  return {
    sql: `with moved as (
        update ${generation}checkpoint set revision = $3, head = $4
        where build = $1 and revision = $2 returning 1
      ) select 1 / count(*) from moved`,
    params: [from.build, from.revision, to.revision, to.head],
  };
}

export function wasOvertaken(error: unknown): boolean {
  return (error as { code?: string }).code === DIVISION_BY_ZERO;
}

export function isMissingTable(error: unknown): boolean {
  return (error as { code?: string }).code === UNDEFINED_TABLE;
}

export async function selectCheckpoint(database: Queryable): Promise<Checkpoint | undefined> {
  const [row] = await database.query<Checkpoint & { layout?: string }>(
    'select * from read_checkpoint',
  );
  return row?.layout === LAYOUT ? row : undefined;
}

async function isOfLog(store: EventStore, { revision, head }: Checkpoint): Promise<boolean> {
  if (revision === NO_STREAM) {
    return true;
  }
  for await (const page of store.read(LABELING_STREAM, { from: revision, to: revision })) {
    return page.some((record) => fromRecord(record).hash === head);
  }
  return false;
}

/** The live checkpoint, unless a table is missing, of another layout or made from another log. */
export async function findSoundCheckpoint(
  database: Database,
  store: EventStore,
): Promise<Checkpoint | undefined> {
  const missing = await database.query(
    "select from unnest($1::text[]) as name where to_regclass('read_' || name) is null",
    [NAMES],
  );
  const checkpoint = missing.length === 0 ? await selectCheckpoint(database) : undefined;

  return checkpoint && (await isOfLog(store, checkpoint)) ? checkpoint : undefined;
}
