import { setImmediate } from 'node:timers/promises';
import { chunk } from 'es-toolkit/array';
import type { Recorded } from '#events';
import type { Queryable } from '#libs/database';
import type { EventStore } from '#libs/event-store';
import {
  applyToPair,
  type BatchFacts,
  BatchLedger,
  type ExportSource,
  tasksNamedBy,
} from '#libs/export';
import { loadSample, readLog } from '#libs/log';
import { cellKey, DEFAULT_RULES, type PairRecord, required, resolvePair } from '#libs/protocol';
import { cellProgress } from './models/batch-progress.js';
import { selectBatch, selectSample } from './models/batches.js';
import { countsBy } from './models/counter.js';
import { selectPeople } from './models/people.js';
import { selectLatestRules } from './models/rules.js';
import type { ReadModels } from './read-models.js';

/** A batch as it stood at one revision. It holds no connection, however slowly it is read. */
export type BatchSnapshot = Omit<ExportSource, 'conclusions'>;

interface PairCopy {
  revision: number;
  resolved: boolean;
  /** As JSON text, which takes a fraction of the memory of the objects. */
  record: string;
}

const PAIRS_PER_QUERY = 250;

/** Labelers wait while a page is worked on. */
const PAIRS_PER_PAGE = 64;

async function* inPages<Item>(items: Item[]): AsyncIterable<Item[]> {
  for (const page of chunk(items, PAIRS_PER_PAGE)) {
    yield page;
    await setImmediate();
  }
}

async function selectFrame(snapshot: Queryable, id: string): Promise<Omit<BatchSnapshot, 'pairs'>> {
  const batch = await selectBatch(snapshot, id);
  const header = await selectSample(snapshot, id, 'header');
  const scope = await selectSample(snapshot, id, 'scope');
  const latest = await selectLatestRules(snapshot);
  const names = new Map((await selectPeople(snapshot)).map((person) => [person.id, person.name]));

  const { revision, head } = latest && latest.revision > batch.revision ? latest : batch;
  const rules = latest?.rules ?? DEFAULT_RULES;
  const facts: BatchFacts = {
    created: batch.created,
    header: { ...header, scope },
    rules,
    revision,
    head,
  };

  return {
    facts,
    resolvedByCell: countsBy(await cellProgress.selectOne(snapshot, id), 'resolved'),
    nameOf: (person) => required(names.get(person), 'a known person'),
  };
}

function selectCopies(snapshot: Queryable, batch: string, first: number): Promise<PairCopy[]> {
  return snapshot.query(
    `select revision, status = 'resolved' as resolved, record::text from read_pairs
    where batch = $1 and pair >= $2 and pair < $2 + ${PAIRS_PER_QUERY} order by pair`,
    [batch, first],
  );
}

function updateCopies(copies: PairCopy[], batch: string, event: Recorded): void {
  for (const address of tasksNamedBy(event).filter((task) => task.batch === batch)) {
    const copy = required(copies[address.pair], 'the pair that an event names');
    if (copy.revision < event.revision) {
      const record = JSON.parse(copy.record) as PairRecord;
      applyToPair(record, address.task, event);
      copy.record = JSON.stringify(record);
      copy.resolved = resolvePair(record).resolved;
    }
  }
}

/**
 * The batch from the read models, at the given revision or a later one. Its pairs are copied in
 * short queries while labeling goes on, and the events of that time bring the copies level.
 */
export async function currentSnapshot(
  models: ReadModels,
  revision: number,
  batch: string,
): Promise<BatchSnapshot> {
  const { pairs, started } = await models.read(revision, async (snapshot, checkpoint) => ({
    pairs: (await selectBatch(snapshot, batch)).pairs,
    started: checkpoint,
  }));

  const copies: PairCopy[] = [];
  let newest = started;
  for (let first = 0; first < pairs; first += PAIRS_PER_QUERY) {
    const page = await models.read(started, (snapshot) => selectCopies(snapshot, batch, first));
    for (const copy of page) {
      copies.push(copy);
      newest = Math.max(newest, copy.revision);
    }
  }

  if (copies.length !== pairs) {
    throw new Error('The read models have lost rows. Rebuild them: falinks reproject --apply');
  }

  const frame = await models.read(newest, (snapshot) => selectFrame(snapshot, batch));
  const meanwhile = { from: started + 1, to: frame.facts.revision };
  for await (const events of readLog(models.stores.store, meanwhile)) {
    events.forEach((event) => updateCopies(copies, batch, event));
  }

  return {
    ...frame,
    async *pairs(resolved) {
      for await (const page of inPages(copies.filter((copy) => copy.resolved === resolved))) {
        yield page.map(({ record }) => JSON.parse(record) as PairRecord);
      }
    },
  };
}

/** Folds the log up to a revision. */
export async function replayBatch(
  store: EventStore,
  revision: number,
  batch: string,
  onEvent?: (event: Recorded) => void,
): Promise<BatchLedger> {
  const ledger = new BatchLedger(batch);
  for await (const events of readLog(store, { to: revision })) {
    for (const event of events) {
      const isOwn = event.type === 'BatchCreated' && event.data.batch === batch;
      ledger.apply(event, isOwn ? await loadSample(store, event.data.sample) : undefined);
      onEvent?.(event);
    }
  }
  return ledger;
}

/** The batch from the log alone, under the rules of that time. */
export async function pastSnapshot(
  store: EventStore,
  revision: number,
  batch: string,
): Promise<BatchSnapshot> {
  const { facts, pairs, nameOf } = await replayBatch(store, revision, batch);
  const resolvedByCell = new Map<string, number>();
  const byState = { resolved: [] as PairRecord[], others: [] as PairRecord[] };

  for await (const page of inPages(pairs)) {
    for (const pair of page) {
      const { resolved } = resolvePair(pair);
      (resolved ? byState.resolved : byState.others).push(pair);
      resolvedByCell.set(
        cellKey(pair),
        (resolvedByCell.get(cellKey(pair)) ?? 0) + Number(resolved),
      );
    }
  }

  const pagesOf = (resolved: boolean) => inPages(resolved ? byState.resolved : byState.others);
  return { facts, resolvedByCell, nameOf, pairs: pagesOf };
}
