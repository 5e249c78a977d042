import type { EventData, Sample } from '#events';
import { newPairRecord, setShortfall } from '../pairs/pair-record.js';
import { pairAt } from './addresses.js';
import { setMembership } from './collections.js';
import { announceOutlook } from './evolve-people.js';
import { indexNewTasks } from './evolve-tasks.js';
import { type Batch, batchIn, type BatchStatus, type Pair, type Workspace } from './state.js';

export function dropQueues(state: Workspace): void {
  state.queues.clear();
  state.watchers.clear();
}

export function createBatch(
  state: Workspace,
  created: EventData['BatchCreated'],
  sample: Sample,
): void {
  const batch: Batch = {
    id: created.batch,
    dataset: created.dataset,
    responses: created.responses,
    pilot: sample.header.pilot,
    status: 'open',
    pairs: [],
    lanes: new Map(),
    revealing: new Map(),
    leading: new Map(),
    unresolved: new Set(),
    withShortfall: new Set(),
    diagnosticTiebreaks: new Set(),
    awaited: null,
  };
  for (const [position, sampled] of sample.pairs.entries()) {
    const record = newPairRecord(sampled, created.responses);
    const pair: Pair = { batch, position, record, tasks: [], resolution: null };
    batch.pairs.push(pair);
    indexNewTasks(state, pair);
  }
  state.batches.set(batch.id, batch);
  changeBatchStatus(state, batch.id, 'open');
}

export function changeBatchStatus(state: Workspace, id: string, status: BatchStatus): void {
  const batch = batchIn(state, id);
  batch.status = status;
  setMembership(state.openBatches, batch, status === 'open');
  for (const pair of batch.pairs) {
    state.stale.add(pair);
  }
  dropQueues(state);
}

export function markShortfalls(
  state: Workspace,
  { batch, tasks }: EventData['ShortfallsOpened'],
  open: boolean,
): void {
  for (const position of tasks) {
    const pair = pairAt(state, { batch, pair: position.pair });
    setShortfall(pair.record, position.task, open);
    state.stale.add(pair);
  }
  if (!open) {
    announceOutlook(state);
  }
}
