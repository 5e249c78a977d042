import type { BulkReference } from '#events';
import type { Queryable } from '#libs/database';
import { Table } from '../table.js';
import type { ReadModel } from './model.js';

export interface DatasetRow {
  id: string;
  revision: number;
  name: string;
  conversations: number;
  conclusions: number;
  records: BulkReference;
  imported_at: string;
  /** The rubric whose sampled runs it holds, if it is not an imported one. */
  rubric: string | null;
}

const table = new Table<DatasetRow>({
  name: 'datasets',
  columns: {
    id: 'text',
    revision: 'bigint',
    name: 'json',
    conversations: 'int',
    conclusions: 'int',
    records: 'json',
    imported_at: 'text',
    rubric: 'json',
  },
  key: ['id'],
});

export const datasets: ReadModel = {
  tables: [table],
  project(generation) {
    const rows: DatasetRow[] = [];
    return {
      apply({ type, data, revision, at }) {
        if (type === 'DatasetImported') {
          rows.push({
            ...data,
            id: data.dataset,
            revision,
            imported_at: at,
            rubric: data.rubric ?? null,
          });
        }
      },
      finish: () => table.insert(generation, rows),
    };
  },
};

export function selectDatasets(database: Queryable, id?: string): Promise<DatasetRow[]> {
  return database.query(
    'select * from read_datasets where $1::text is null or id = $1 order by revision',
    [id ?? null],
  );
}
