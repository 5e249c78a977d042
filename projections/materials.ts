import { setImmediate as nextTurn } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { BulkReference } from '#events';
import type { DatasetRecord } from '#libs/dataset';
import { readBulk } from '#libs/event-store';
import type { Conclusion, Conversation } from '#libs/protocol';
import { keyOf } from './keys.js';
import { isMissingTable } from './projector/checkpoint.js';
import type { Stores } from './projector/step.js';

export interface StoredDataset {
  id: string;
  records: BulkReference;
}

type Kind = DatasetRecord['type'] | 'identity';

/** A row's key and its JSON text. */
type Rows = Map<string, string>;

const CACHE_CHARACTERS = 32 * 1024 * 1024;
const ENTRY_OVERHEAD_CHARACTERS = 200;
const ROWS_PER_TRANSACTION = 250;

/** The key of a dataset's last row. It stands in the same table, so it cannot outlive the others. */
const COMPLETE = 'complete';

const CREATE_TABLE = `
  create table if not exists read_materials (
    dataset text collate "C",
    key text collate "C",
    record json,
    primary key (dataset, key)
  );
  alter table read_materials alter record set storage external`;

const INSERT = `insert into read_materials
  select $1, * from unnest($2::text[], string_to_array($3, E'\\n')::json[])
  on conflict (dataset, key) do update set record = excluded.record`;

const SELECT = 'select key, record::text from read_materials where dataset = $1 and key = any($2)';

/** Rows are kept by content, so none can be mistaken for those of another log's dataset. */
function contentOf({ records }: StoredDataset): string {
  return records.digest.slice(0, 24);
}

function rowKey(kind: Kind, id: string): string {
  return `${kind} ${keyOf(id)}`;
}

/**
 * The conversations and conclusions of datasets, by id. They follow no checkpoint: a dataset never
 * changes, so it is copied from its stream whenever it is found missing.
 */
export class Materials {
  private readonly loading = new Map<string, Promise<void>>();
  private readonly gathering = new Map<string, { keys: Set<string>; rows: Promise<Rows> }>();
  private readonly caches = {
    conversation: new LRUCache<string, object>({ maxSize: CACHE_CHARACTERS }),
    conclusion: new LRUCache<string, object>({ maxSize: CACHE_CHARACTERS }),
    identity: new LRUCache<string, object>({ maxSize: CACHE_CHARACTERS / 16 }),
  };

  constructor(private readonly stores: Stores) {}

  ensure(dataset: StoredDataset): Promise<void> {
    const content = contentOf(dataset);
    const loading =
      this.loading.get(content) ??
      this.loadIfMissing(dataset).finally(() => this.loading.delete(content));

    this.loading.set(content, loading);
    return loading;
  }

  /** Unknown ids are left out. What it gives is shared with other callers: do not change it. */
  conclusions(dataset: StoredDataset, ids: string[]): Promise<Map<string, Conclusion>> {
    return this.find(dataset, 'conclusion', ids);
  }

  conversations(dataset: StoredDataset, ids: string[]): Promise<Map<string, Conversation>> {
    return this.find(dataset, 'conversation', ids);
  }

  /** For each identity, the id of a conversation in the dataset that has it. */
  identified(dataset: StoredDataset, identities: string[]): Promise<Map<string, { id: string }>> {
    return this.find(dataset, 'identity', identities);
  }

  private async find<Thing>(
    dataset: StoredDataset,
    kind: Kind,
    ids: string[],
  ): Promise<Map<string, Thing>> {
    const content = contentOf(dataset);
    const cache = this.caches[kind];
    const found = new Map<string, Thing>();
    const missing = new Map<string, string>();

    for (const id of ids) {
      const cached = cache.get(content + id);
      if (cached) {
        found.set(id, cached as Thing);
      } else {
        missing.set(id, rowKey(kind, id));
      }
    }

    const rows = missing.size > 0 ? await this.selectTogether(dataset, missing.values()) : null;
    for (const [id, key] of missing) {
      const text = rows?.get(key);
      if (text !== undefined) {
        const thing = JSON.parse(text) as Thing & object;
        cache.set(content + id, thing, { size: text.length + ENTRY_OVERHEAD_CHARACTERS });
        found.set(id, thing);
      }
    }
    return found;
  }

  /** The requests that one append releases miss the cache together, and share one query. */
  private selectTogether(dataset: StoredDataset, keys: Iterable<string>): Promise<Rows> {
    const content = contentOf(dataset);
    const gathering = this.gathering.get(content) ?? {
      keys: new Set<string>(),
      rows: nextTurn().then((): Promise<Rows> => {
        this.gathering.delete(content);
        return this.selectSurely(dataset, [...gathering.keys]);
      }),
    };
    this.gathering.set(content, gathering);

    for (const key of keys) {
      gathering.keys.add(key);
    }
    return gathering.rows;
  }

  private async selectSurely(dataset: StoredDataset, keys: string[]): Promise<Rows> {
    let rows = await this.select(dataset, keys);
    if (!rows.has(COMPLETE)) {
      await this.ensure(dataset);
      rows = await this.select(dataset, keys);
    }
    if (!rows.has(COMPLETE)) {
      throw new Error(`The rows of dataset ${dataset.id} went missing as they were written.`);
    }
    return rows;
  }

  private async select(dataset: StoredDataset, keys: string[]): Promise<Rows> {
    try {
      const rows = await this.stores.database.query<{ key: string; record: string }>(SELECT, [
        contentOf(dataset),
        [COMPLETE, ...keys],
      ]);
      return new Map(rows.map(({ key, record }) => [key, record]));
    } catch (error) {
      if (!isMissingTable(error)) {
        throw error;
      }
      await this.stores.database.execute(CREATE_TABLE);
      return new Map();
    }
  }

  private async loadIfMissing(dataset: StoredDataset): Promise<void> {
    if ((await this.select(dataset, [])).has(COMPLETE)) {
      return;
    }

    for await (const lines of readBulk(this.stores.store, dataset.records)) {
      for (let start = 0; start < lines.length; start += ROWS_PER_TRANSACTION) {
        await this.insert(dataset, rowsOf(lines.slice(start, start + ROWS_PER_TRANSACTION)));
        await this.stores.giveWay?.();
      }
    }
    await this.insert(dataset, new Map([[COMPLETE, 'true']]));
  }

  private insert(dataset: StoredDataset, rows: Rows): Promise<void> {
    const params = [contentOf(dataset), [...rows.keys()], [...rows.values()].join('\n')];
    return this.stores.database.batch([{ sql: INSERT, params }], { durable: false });
  }
}

function rowsOf(lines: string[]): Rows {
  const rows: Rows = new Map();
  for (const line of lines) {
    const record = JSON.parse(line) as DatasetRecord;
    rows.set(rowKey(record.type, record.id), line);
    if (record.type === 'conversation') {
      rows.set(rowKey('identity', record.identity), JSON.stringify({ id: record.id }));
    }
  }
  return rows;
}
