import { CHAIN_START, hashOf, LABELING_STREAM } from '#events';
import { type EventStore, RevisionConflictError, writeBulk } from '#libs/event-store';
import { BatchLedger, buildExport } from '#libs/export';
import { writeHistory } from '#libs/history';
import type { World } from '../simulation/index.js';
import { textOf } from '../support/files.js';

const PAGE_RECORDS = 100;

export const SMALL_SCENARIO = {
  seed: 1,
  conversations: 12,
  conclusions: 30,
  n: 2,
  responses: 2,
  labelers: 6,
  disagreement: 0.3,
};

/** For tests that need many stores, or one that fails at a chosen append. */
export class MemoryStore {
  readonly streams = new Map();
  appendsLeft = Infinity;

  async append(stream, expectedRevision, records) {
    const stored = this.streams.get(stream) ?? [];
    if (this.appendsLeft-- <= 0) {
      throw new Error('The power went out.');
    }
    if (expectedRevision !== stored.length - 1) {
      throw new RevisionConflictError(stream);
    }

    for (const { id, type, data, metadata } of records) {
      stored.push({ revision: stored.length, id, type, data, metadata });
    }
    this.streams.set(stream, stored);
  }

  async *read(stream, { from = 0, to = Infinity } = {}) {
    const records = (this.streams.get(stream) ?? []).slice(from, to + 1);
    for (let start = 0; start < records.length; start += PAGE_RECORDS) {
      yield records.slice(start, start + PAGE_RECORDS);
    }
  }

  async head(stream) {
    return (this.streams.get(stream)?.length ?? 0) - 1;
  }
}

export async function storeOf(world: World) {
  const store = new MemoryStore() as MemoryStore & EventStore;
  for (const [stream, lines] of world.streams) {
    await writeBulk(store, stream, lines);
  }
  await store.append(LABELING_STREAM, -1, world.records);
  return store;
}

export async function historyOf(world: World, revision = world.events.length - 1) {
  return textOf(writeHistory(await storeOf(world), revision));
}

export function toLines(lines: object[]) {
  return lines.map((line) => `${JSON.stringify(line)}\n`).join('');
}

/** What a forger does after a change: every hash, and the declared head, made to fit again. */
export function resealed(lines) {
  let [revision, head] = [-1, CHAIN_START];

  return lines.map((line) => {
    if (!('hash' in line)) {
      return 'head' in line ? { head, revision } : line;
    }
    const event = { ...line, revision: ++revision, previous: head };
    head = hashOf(event);
    return { ...event, hash: head };
  });
}

export function exportOf(world: World, batch: string, revision = Infinity, partition = null) {
  const ledger = new BatchLedger(batch);
  for (const event of world.events.slice(0, revision + 1)) {
    ledger.apply(event, world.sampleOf(event));
  }

  const { facts, pairs, nameOf } = ledger;
  const conclusionOf = (id) => world.dataset.conclusions.get(id);
  return JSON.parse(JSON.stringify(buildExport({ facts, pairs, partition, conclusionOf, nameOf })));
}
