import type { TaskAddress } from '#events';
import type { Queryable } from '#libs/database';
import type { PairRecord } from '#libs/protocol';
import { type Paging, selectPage } from '../listing.js';
import { Table } from '../table.js';
import type { ReadModel } from './model.js';

export interface OpenShortfall {
  pair: number;
  task: number;
  record: PairRecord;
}

const table = new Table<TaskAddress>({
  name: 'shortfalls',
  columns: { batch: 'text', pair: 'int', task: 'int' },
  key: ['batch', 'pair', 'task'],
});

export const shortfalls: ReadModel = {
  tables: [table],
  project(generation) {
    const latest = new Map<string, TaskAddress & { open: boolean }>();
    return {
      apply({ type, data }) {
        if (type === 'ShortfallsOpened' || type === 'ShortfallsCleared') {
          const { batch } = data;
          const open = type === 'ShortfallsOpened';
          for (const { pair, task } of data.tasks) {
            latest.set(`${batch} ${pair} ${task}`, { batch, pair, task, open });
          }
        }
      },
      finish() {
        const rows = (open: boolean) => [...latest.values()].filter((row) => row.open === open);
        return [...table.remove(generation, rows(false)), ...table.insert(generation, rows(true))];
      },
    };
  },
};

export function listShortfalls(
  database: Queryable,
  batch: string,
  paging: Paging,
): Promise<OpenShortfall[]> {
  const select = `select pair, task,
    (select record from read_pairs where batch = short.batch and pair = short.pair)
    from read_shortfalls as short`;
  const where = { 'batch = ?': batch };
  return selectPage(database, { select, where, order: 'pair, task' }, paging);
}
