import type { Value } from '#events';
import type { Lease, Pair, Task } from './model.js';
import { keysOf, type Page } from './pages.js';

export interface Tally {
  /** `collecting` lacks initial answers, and `adjudicating` a verdict on an answer that counts. */
  state: 'collecting' | 'adjudicating' | 'tied' | 'resolved';
  tiedKeys: number[];
  counted: Lease[];
  /** The unanswered tiebreak that the tie waits for. */
  awaited?: Task;
}

function answersTo(task: Task): Lease[] {
  return task.withdrawn ? [] : task.leases.filter((lease) => lease.state === 'answered');
}

function needsAdjudication({ task, state, answer }: Lease): boolean {
  const { page } = task;
  return state === 'answered' && !!page.adjudicatedBy && page.vote(answer, 0) === undefined;
}

export function adjudicationOf(response: Lease): Task | undefined {
  return response.task.pair.tasks.find((task) => task.adjudicates === response && !task.withdrawn);
}

function voteOf(response: Lease, key: number): Value | undefined {
  if (!needsAdjudication(response)) {
    return response.task.page.vote(response.answer, key);
  }

  const adjudication = adjudicationOf(response);
  const [verdict] = adjudication ? answersTo(adjudication) : [];
  return verdict?.task.page.vote(verdict.answer, key);
}

function hasUniqueMode(votes: (Value | undefined)[]): boolean {
  const counts = [...new Set(votes)].map((value) => votes.filter((vote) => vote === value).length);
  const [most, second] = counts.sort((left, right) => right - left);
  return most !== second;
}

function isUnanimous(responses: Lease[], key: number): boolean {
  const vote = responses[0] && voteOf(responses[0], key);
  return vote !== undefined && responses.every((each) => voteOf(each, key) === vote);
}

function tallyOf(counted: Lease[], votes: Map<number, (Value | undefined)[]>): Tally {
  if (
    counted.some((response) => needsAdjudication(response) && voteOf(response, 0) === undefined)
  ) {
    return { state: 'adjudicating', tiedKeys: [], counted };
  }

  const tiedKeys = [...votes].filter(([, cast]) => !hasUniqueMode(cast)).map(([key]) => key);
  return { state: tiedKeys.length > 0 ? 'tied' : 'resolved', tiedKeys, counted };
}

/** Where the votes on one page of a pair stand. Tiebreaks count in order, for keys still tied. */
export function tally(pair: Pair, page: Page): Tally {
  const isOfPage = (task: Task) => task.page === page && !task.withdrawn;
  const first = pair.tasks.find(isOfPage);
  const initial = first ? answersTo(first) : [];
  if (!first || initial.length < first.slots) {
    return { state: 'collecting', tiedKeys: [], counted: initial };
  }

  const allKeys = keysOf(page, pair.sampled);
  if (allKeys.every((key) => isUnanimous(initial, key))) {
    return { state: 'resolved', tiedKeys: [], counted: initial };
  }

  const votes = new Map(allKeys.map((key) => [key, initial.map((each) => voteOf(each, key))]));
  let current = tallyOf(initial, votes);

  for (const task of pair.tasks.filter(isOfPage).slice(1)) {
    const [response] = answersTo(task);
    const covered = task.keys ?? [0];
    const keys = current.tiedKeys.filter((key) => covered.includes(key));

    // A retraction reopens a tiebreak in its place, ahead of those that came after it.
    if (!response && String(covered) === String(current.tiedKeys)) {
      return { ...current, awaited: task };
    }

    if (response && keys.length > 0) {
      for (const key of keys) {
        votes.get(key)?.push(voteOf(response, key));
      }
      current = tallyOf([...current.counted, response], votes);
    }
  }

  return current;
}

/** The responses to a page that count, and that only an adjudication can turn into a vote. */
export function toAdjudicate(pair: Pair, page: Page): Lease[] {
  return tally(pair, page).counted.filter(needsAdjudication);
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
  if (page.role === 'diagnostic' && !isScoreResolved(pair)) {
    return [];
  }
  return tally(pair, page).tiedKeys;
}
