import { setImmediate } from 'node:timers/promises';
import { chunk } from 'es-toolkit/array';
import type { Recorded } from '#events';
import type { Queryable } from '#libs/database';
import type { EventStore } from '#libs/event-store';
import { type BatchFacts, BatchLedger, type ExportSource } from '#libs/export';
import { loadSample, readLog } from '#libs/log';
import { cellKey, DEFAULT_RULES, type PairRecord, required, resolvePair } from '#libs/protocol';
import { cellProgress } from './models/batch-progress.js';
import { selectBatch, selectSample } from './models/batches.js';
import { countsBy } from './models/counter.js';
import { selectPeople } from './models/people.js';
import { selectLatestRules } from './models/rules.js';
import { PairCopies, type PairRow, PAIRS_PER_PAGE } from './pair-copies.js';
import type { ReadModels } from './read-models.js';

/** A batch as it stood at one revision. It holds no connection, however slowly it is read. */
export interface BatchSnapshot extends Omit<ExportSource, 'conclusions'> {
  /** Frees its disk space. Call it whatever happens. */
  close: () => Promise<void>;
}

type Frame = Omit<BatchSnapshot, 'pairs' | 'close'>;

const PAIRS_PER_QUERY = 4 * PAIRS_PER_PAGE;

async function* inPages<Item>(items: Item[]): AsyncIterable<Item[]> {
  for (const page of chunk(items, PAIRS_PER_PAGE)) {
    yield page;
    await setImmediate();
  }
}

async function selectFrame(snapshot: Queryable, id: string): Promise<Frame> {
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

function selectCopies(snapshot: Queryable, batch: string, first: number): Promise<PairRow[]> {
  return snapshot.query(
    `select revision, status = 'resolved' as resolved, record::text from read_pairs
    where batch = $1 and pair >= $2 and pair < $2 + ${PAIRS_PER_QUERY} order by pair`,
    [batch, first],
  );
}

/** Pairs are copied in short queries while labeling goes on. That time's events bring them level. */
async function copyBatch(
  models: ReadModels,
  revision: number,
  batch: string,
  copies: PairCopies,
): Promise<Frame> {
  const { pairs, started } = await models.read(revision, async (snapshot, checkpoint) => ({
    pairs: (await selectBatch(snapshot, batch)).pairs,
    started: checkpoint,
  }));

  for (let first = 0; first < pairs; first += PAIRS_PER_QUERY) {
    await copies.add(
      await models.read(started, (snapshot) => selectCopies(snapshot, batch, first)),
    );
  }
  if (copies.count !== pairs) {
    throw new Error('The read models have lost rows. Rebuild them: falinks reproject --apply');
  }

  const newest = Math.max(started, copies.newestRevision);
  const frame = await models.read(newest, (snapshot) => selectFrame(snapshot, batch));
  const meanwhile = { from: started + 1, to: frame.facts.revision };
  for await (const events of readLog(models.stores.store, meanwhile)) {
    for (const event of events) {
      await copies.apply(event);
    }
  }
  return frame;
}

/** The batch from the read models, at the given revision or a later one. */
export async function currentSnapshot(
  models: ReadModels,
  revision: number,
  batch: string,
): Promise<BatchSnapshot> {
  const copies = await PairCopies.create(batch);
  try {
    const frame = await copyBatch(models, revision, batch, copies);
    return { ...frame, pairs: (resolved) => copies.read(resolved), close: () => copies.close() };
  } catch (error) {
    await copies.close();
    throw error;
  }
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
  return { facts, resolvedByCell, nameOf, pairs: pagesOf, close: () => Promise.resolve() };
}
