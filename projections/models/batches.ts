import type { EventData, SampleHeader } from '#events';
import type { Queryable } from '#libs/database';
import { STATUS_AFTER } from '#libs/export';
import { type BatchStatus, notFound, required } from '#libs/protocol';
import { storable } from '../keys.js';
import { type Generation, Table } from '../table.js';
import type { ReadModel } from './model.js';

export interface BatchRow {
  id: string;
  created_revision: number;
  created_at: string;
  created: EventData['BatchCreated'];
  pairs: number;
  status: BatchStatus;
  /** The last event that changed the batch, and its hash. */
  revision: number;
  head: string;
}

/** The header of a batch's sample, with the two large parts that few queries need set apart. */
export interface SampleRow extends Pick<SampleHeader, 'guides' | 'scope'> {
  batch: string;
  header: Omit<SampleHeader, 'guides' | 'scope'>;
}

const table = new Table<BatchRow>({
  name: 'batches',
  columns: {
    id: 'text',
    created_revision: 'bigint',
    created_at: 'text',
    created: 'json',
    pairs: 'int',
    status: 'text',
    revision: 'bigint',
    head: 'text',
  },
  key: ['id'],
});

const samples = new Table<SampleRow>({
  name: 'samples',
  columns: { batch: 'text', header: 'json', guides: 'json', scope: 'json' },
  key: ['batch'],
});

export const batches: ReadModel = {
  tables: [table, samples],
  project(generation) {
    const created: BatchRow[] = [];
    const headers: SampleRow[] = [];
    const changes = new Map<string, Partial<BatchRow>>();

    return {
      apply({ type, data, revision, hash: head, at }, sample) {
        if (type === 'BatchCreated') {
          const { header: whole, pairs } = required(sample, "the batch's sample");
          const { guides, scope, ...header } = whole;
          const origin = { created_revision: revision, created_at: at, created: data };
          const state = { pairs: pairs.length, status: 'open', revision, head } as const;

          created.push({ id: data.batch, ...origin, ...state });
          headers.push({ batch: data.batch, header, guides, scope });
        } else if ('batch' in data) {
          const status = STATUS_AFTER[type] ?? changes.get(data.batch)?.status;
          changes.set(data.batch, { id: data.batch, revision, head, ...(status && { status }) });
        }
      },
      finish: () => [
        ...table.insert(generation, created),
        ...headers.flatMap((header) => samples.insert(generation, [header])),
        ...[...changes.values()].map((change) => table.update(generation, change)),
      ],
    };
  },
};

export function selectBatches(
  database: Queryable,
  generation: Generation = 'read_',
): Promise<BatchRow[]> {
  return database.query(`select * from ${generation}batches order by created_revision`);
}

async function selectOne<Row>(database: Queryable, sql: string, id: string): Promise<Row> {
  const [row] = await database.query<Row>(sql, [storable(id)]);
  if (!row) {
    throw notFound('batch', id);
  }
  return row;
}

export function selectBatch(database: Queryable, id: string): Promise<BatchRow> {
  return selectOne(database, 'select * from read_batches where id = $1', id);
}

export async function selectSample<Part extends 'header' | 'guides' | 'scope'>(
  database: Queryable,
  id: string,
  part: Part,
  generation: Generation = 'read_',
): Promise<SampleRow[Part]> {
  const sql = `select ${part} from ${generation}samples where batch = $1`;
  return (await selectOne<SampleRow>(database, sql, id))[part];
}
