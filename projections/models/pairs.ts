import type { Partition, Value } from '#events';
import type { Queryable } from '#libs/database';
import { type Omitted, omissionReason } from '#libs/export';
import type { PairRecord } from '#libs/protocol';
import { keyOf } from '../keys.js';
import { type Paging, selectPage } from '../listing.js';
import { type Generation, Table } from '../table.js';
import type { PairChange, PairState, ReadModel } from './model.js';

export type PairStatus = 'resolved' | Omitted['reason'];

export interface PairRow {
  batch: string;
  pair: number;
  criterion: string;
  stratum: string;
  partition: Partition;
  conclusion_key: string;
  status: PairStatus;
  /** The modes of the scored judgment, null where there is none yet. */
  modes: (Value | null)[];
  /** The last event that changed the pair. */
  revision: number;
  record: PairRecord;
}

const table = new Table<PairRow>({
  name: 'pairs',
  columns: {
    batch: 'text',
    pair: 'int',
    criterion: 'text',
    stratum: 'text',
    partition: 'text',
    conclusion_key: 'text',
    status: 'text',
    modes: 'json',
    revision: 'bigint',
    record: 'json',
  },
  key: ['batch', 'pair'],
  indexes: ['(conclusion_key)'],
});

export function pairStatus({ record, resolution }: Omit<PairState, 'batch' | 'pair'>): PairStatus {
  return resolution.resolved ? 'resolved' : omissionReason(record, resolution);
}

function rowOf(change: PairChange): PairRow {
  const { batch, pair, record, resolution, revision } = change;
  return {
    batch,
    pair,
    criterion: record.criterion,
    stratum: record.stratum,
    partition: record.partition,
    conclusion_key: keyOf(record.conclusion_id),
    status: pairStatus(change),
    modes: resolution.scored.modes,
    revision,
    record,
  };
}

export const pairs: ReadModel = {
  tables: [table],
  project: (generation) => ({
    afterChange: (changes) =>
      table.insert(generation, changes.map(rowOf), ['status', 'modes', 'revision', 'record']),
  }),
};

export type StoredPair = Pick<PairRow, 'pair' | 'record'>;

export function selectPairs(
  database: Queryable,
  batch: string,
  positions: number[],
  generation: Generation = 'read_',
): Promise<StoredPair[]> {
  const sql = `select pair, record from ${generation}pairs where batch = $1 and pair = any($2)`;
  return database.query(sql, [batch, positions]);
}

export interface PairFilter extends Paging {
  criterion?: string;
  stratum?: string;
  partition?: Partition;
  status?: PairStatus;
  resolved?: boolean;
  conclusion_id?: string;
}

export function listPairs(
  database: Queryable,
  batch: string,
  filter: PairFilter,
): Promise<StoredPair[]> {
  const { criterion, stratum, partition, status, resolved, conclusion_id } = filter;
  const where = {
    'batch = ?': batch,
    'criterion = ?': criterion,
    'stratum = ?': stratum,
    'partition = ?': partition,
    'status = ?': status,
    "(status = 'resolved') = ?": resolved,
    'conclusion_key = ?': conclusion_id === undefined ? undefined : keyOf(conclusion_id),
  };
  const select = 'select pair, record from read_pairs';
  return selectPage(database, { select, where, order: 'pair' }, filter);
}
