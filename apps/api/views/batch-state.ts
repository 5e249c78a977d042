import { setImmediate } from 'node:timers/promises';
import { chunk } from 'es-toolkit/array';
import type { Recorded, RuleSet } from '#events';
import type { Queryable } from '#libs/database';
import type { EventStore } from '#libs/event-store';
import { DEFAULT_RULES, type PairRecord, required, resolvePair } from '#libs/protocol';
import {
  addedPerson,
  type BatchRow,
  cellProgress,
  type Counter,
  exposuresIn,
  listShortfalls,
  type OpenShortfall,
  pageProgress,
  personChange,
  personProgress,
  ratings,
  replayBatch,
  type SampleRow,
  selectBatch,
  selectLatestRules,
  selectSample,
  type Tally,
} from '#projections';
import { Roster } from './shortfall-views.js';

export type TallyOf<Each> = Each extends Counter<infer Name> ? Tally<Name> : never;

/** What a batch's views are made from, at present or as of a revision. */
export interface BatchState {
  batch: Omit<BatchRow, 'created_revision' | 'head'>;
  header: SampleRow['header'];
  rules: RuleSet;
  cells: TallyOf<typeof cellProgress>;
  pages: TallyOf<typeof pageProgress>;
  work: TallyOf<typeof personProgress>;
  ratings: TallyOf<typeof ratings>;
  shortfalls: OpenShortfall[];
  roster: Roster;
}

const LISTED_SHORTFALLS = 1_000;
const PAIRS_PER_TURN = 500;

export async function selectRules(snapshot: Queryable): Promise<RuleSet> {
  return (await selectLatestRules(snapshot))?.rules ?? DEFAULT_RULES;
}

export async function selectBatchState(snapshot: Queryable, id: string): Promise<BatchState> {
  const batch = await selectBatch(snapshot, id);
  const shortfalls = await listShortfalls(snapshot, id, { limit: LISTED_SHORTFALLS, offset: 0 });

  return {
    batch,
    header: await selectSample(snapshot, id, 'header'),
    rules: await selectRules(snapshot),
    cells: await cellProgress.selectOne(snapshot, id),
    pages: await pageProgress.selectOne(snapshot, id),
    work: await personProgress.selectOne(snapshot, id),
    ratings: await ratings.selectOne(snapshot, id),
    shortfalls,
    roster: await Roster.select(snapshot, shortfalls),
  };
}

export function shortfallsOf(record: PairRecord, pair: number): OpenShortfall[] {
  return record.tasks.flatMap(({ shortfall }, task) => (shortfall ? { pair, task, record } : []));
}

async function tally<Name extends string>(counter: Counter<Name>, pairs: PairRecord[]) {
  const counts: Tally<Name> = new Map();
  for (const page of chunk(pairs, PAIRS_PER_TURN)) {
    page.forEach((record) => counter.addTo(counts, { record, resolution: resolvePair(record) }));
    await setImmediate();
  }
  return counts;
}

function evolveRoster(roster: Roster, event: Recorded): void {
  const change = personChange(event);
  if (change) {
    const person = roster.people.find(({ id }) => id === change.id);
    Object.assign(required(person, 'a known person'), change);
  } else if (event.type === 'PersonAdded') {
    roster.people.push(addedPerson(event));
  }
  roster.expose(exposuresIn(event));
}

export async function replayBatchState(
  store: EventStore,
  revision: number,
  id: string,
): Promise<BatchState> {
  const roster = new Roster([]);
  const own = { created_at: '', revision: 0 };

  const { facts, status, pairs } = await replayBatch(store, revision, id, (event) => {
    evolveRoster(roster, event);
    if ('batch' in event.data && event.data.batch === id) {
      own.created_at ||= event.at;
      own.revision = event.revision;
    }
  });

  return {
    batch: { id, ...own, created: facts.created, pairs: pairs.length, status },
    header: facts.header,
    rules: facts.rules,
    cells: await tally(cellProgress, pairs),
    pages: await tally(pageProgress, pairs),
    work: await tally(personProgress, pairs),
    ratings: await tally(ratings, pairs),
    shortfalls: pairs.flatMap(shortfallsOf).slice(0, LISTED_SHORTFALLS),
    roster,
  };
}
