import type { Recorded } from '#events';
import type { Queryable } from '#libs/database';
import { exposedBy, type PairRecord } from '#libs/protocol';
import { type Paging, selectPage } from '../listing.js';
import { Table } from '../table.js';
import type { ReadModel } from './model.js';

/** How a person first met a conversation. Without a task, an operator declared it. */
export interface ExposureRow {
  conversation: string;
  person: string;
  revision: number;
  at: string;
  batch: string | null;
  pair: number | null;
  task: number | null;
  page: string | null;
}

const table = new Table<ExposureRow>({
  name: 'exposures',
  columns: {
    conversation: 'text',
    person: 'text',
    revision: 'bigint',
    at: 'text',
    batch: 'text',
    pair: 'int',
    task: 'int',
    page: 'text',
  },
  key: ['conversation', 'person'],
});

/** Exposure spans batches. This says which conversations, and so which exposures, bear on one. */
const conversations = new Table<{ batch: string; conversation: string }>({
  name: 'batch_conversations',
  columns: { batch: 'text', conversation: 'text' },
  key: ['batch', 'conversation'],
});

export function conversationsOf(pair: PairRecord): string[] {
  return [...new Set([pair.conversation, ...pair.tasks.flatMap((task) => exposedBy(pair, task))])];
}

export function exposuresIn({ type, data, revision, at }: Recorded): ExposureRow[] {
  if (type === 'TaskServed') {
    const { person, batch, pair, task, page } = data;
    return data.exposes.map((conversation) => {
      return { conversation, person, revision, at, batch, pair, task, page };
    });
  }
  if (type === 'ExposureDeclared') {
    const declared = { person: data.person, batch: null, pair: null, task: null, page: null };
    return data.conversations.map((conversation) => ({ conversation, revision, at, ...declared }));
  }
  return [];
}

export const exposures: ReadModel = {
  tables: [table, conversations],
  project(generation) {
    const rows: ExposureRow[] = [];
    const seen = new Set<string>();
    const isFirst = (key: string) => !seen.has(key) && Boolean(seen.add(key));

    return {
      apply(event) {
        for (const row of exposuresIn(event)) {
          if (isFirst(`person ${row.person} ${row.conversation}`)) {
            rows.push(row);
          }
        }
      },
      afterChange(changes) {
        const added = changes
          .filter(({ isNew }) => isNew)
          .flatMap(({ batch, record }) =>
            conversationsOf(record).map((conversation) => ({ batch, conversation })),
          )
          .filter(({ batch, conversation }) => isFirst(`batch ${batch} ${conversation}`));
        return conversations.insert(generation, added);
      },
      finish: () => table.insert(generation, rows),
    };
  },
};

export function selectExposures(database: Queryable, identities: string[]): Promise<ExposureRow[]> {
  const sql = 'select * from read_exposures where conversation = any($1) order by revision';
  return database.query(`${sql}, conversation`, [identities]);
}

export interface ExposureFilter extends Paging {
  person?: string;
  conversation?: string;
}

export function listExposures(
  database: Queryable,
  batch: string,
  filter: ExposureFilter,
): Promise<ExposureRow[]> {
  const select = `select exposure.* from read_batch_conversations as own
    join read_exposures as exposure using (conversation)`;
  const where = {
    'own.batch = ?': batch,
    'person = ?': filter.person,
    'conversation = ?': filter.conversation,
  };
  return selectPage(database, { select, where, order: 'conversation, person' }, filter);
}
