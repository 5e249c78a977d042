import type { Value } from '#events';
import type { Lease, Pair, Task } from './model.js';
import { keysOf, type Page } from './pages.js';

export interface Tally {
  /** `collecting` lacks initial answers, and `adjudicating` a verdict on an answer that counts. */
  state: 'collecting' | 'adjudicating' | 'tied' | 'resolved';
  tiedKeys: number[];
}

export function answersTo(task: Task): Lease[] {
  return task.withdrawn ? [] : task.leases.filter((lease) => lease.state === 'answered');
}

export function needsAdjudication({ task, state, answer }: Lease): boolean {
  const { page } = task;
  return state === 'answered' && !!page.adjudicatedBy && page.vote(answer, 0) === undefined;
}

export function adjudicationOf(response: Lease): Task | undefined {
  return response.task.pair.tasks.find((task) => task.adjudicates === response && !task.withdrawn);
}

function voteOf(response: Lease, key: number): Value | undefined {
  if (!needsAdjudication(response)) return response.task.page.vote(response.answer, key);

  const adjudication = adjudicationOf(response);
  const [verdict] = adjudication ? answersTo(adjudication) : [];
  return verdict?.task.page.vote(verdict.answer, key);
}

function hasUniqueMode(votes: (Value | undefined)[]): boolean {
  const counts = [...new Set(votes)].map((value) => votes.filter((vote) => vote === value).length);
  const [most, second] = counts.sort((left, right) => right - left);
  return most !== second;
}

function stateOfKey(initial: Lease[], tiebreaks: Lease[], key: number): Tally['state'] {
  const votes = initial.map((response) => voteOf(response, key));
  const waiting = tiebreaks.filter(({ task }) => !task.keys || task.keys.includes(key));

  for (;;) {
    if (votes.includes(undefined)) return 'adjudicating';
    if (hasUniqueMode(votes)) return 'resolved';

    const next = waiting.shift();
    if (!next) return 'tied';
    votes.push(voteOf(next, key));
  }
}

/** Where the votes on one page of a pair stand. */
export function tally(pair: Pair, page: Page): Tally {
  const [first, ...later] = pair.tasks.filter((task) => task.page === page);
  const initial = first ? answersTo(first) : [];
  if (!first || initial.length < first.slots) return { state: 'collecting', tiedKeys: [] };

  const tiebreaks = later.flatMap(answersTo);
  const keys = keysOf(page, pair.sampled);
  const states = keys.map((key) => stateOfKey(initial, tiebreaks, key));
  if (states.includes('adjudicating')) return { state: 'adjudicating', tiedKeys: [] };

  const tiedKeys = keys.filter((key) => states[key] === 'tied');
  return { state: tiedKeys.length > 0 ? 'tied' : 'resolved', tiedKeys };
}

export function initialTasks(pair: Pair): Task[] {
  return pair.tasks.filter((task) => !task.tiebreak && !task.adjudicates);
}

export function isScoreResolved(pair: Pair): boolean {
  return initialTasks(pair).every(
    ({ page }) => page.role !== 'scored' || tally(pair, page).state === 'resolved',
  );
}

/** A diagnostic needs its initial answers, but may stay tied. */
export function isResolved(pair: Pair): boolean {
  return (
    isScoreResolved(pair) &&
    initialTasks(pair).every((task) => answersTo(task).length >= task.slots)
  );
}

/** The keys on which the page is owed one more response now: none, if it is owed none. */
export function keysToBreak(pair: Pair, page: Page): number[] {
  if (page.role === 'diagnostic' && !isScoreResolved(pair)) return [];
  return tally(pair, page).tiedKeys;
}
