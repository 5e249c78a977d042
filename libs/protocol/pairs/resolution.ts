import type { RuleSet, SampledPair, Value } from '#events';
import { criterionNamed, isJudged, type Judgment } from '../criteria/index.js';
import { required } from '../refusal.js';
import { uniqueMode } from './mode.js';
import { type Attempt, keysOf, type PairRecord, type TaskRecord } from './pair-record.js';

/** An answer that stands, on a judgment's own page. */
export interface Response {
  task: TaskRecord;
  attempt: Attempt;
  needsAdjudication: boolean;
  adjudication?: Attempt;
  /** Its values by key. Null while its adjudication is not in. */
  values: Record<number, Value> | null;
}

export interface JudgmentResolution {
  judgment: Judgment;
  state: 'awaiting_answers' | 'awaiting_adjudication' | 'tied' | 'resolved';
  /** The initial responses, then each tiebreak response that was needed. */
  responses: Response[];
  /** By key: the values that count. */
  votes: Value[][];
  /** By key: null until there is a unique mode. */
  modes: (Value | null)[];
  /** The unanswered tiebreak task that the tie waits for, if there is one yet. */
  openTiebreak?: TaskRecord;
}

export interface PairResolution {
  judgments: JudgmentResolution[];
  /** The judgment that decides the verdict. */
  scored: JudgmentResolution;
  resolved: boolean;
}

export type Verdict = 'pass' | 'fail';

function isAnswered(attempt: Attempt): boolean {
  return attempt.status === 'answered';
}

export function responseOf(
  pair: PairRecord,
  judgment: Judgment,
  task: TaskRecord,
  attempt: Attempt,
): Response {
  const values = judgment.values(attempt.answer, pair);
  if (values) {
    return { task, attempt, needsAdjudication: false, values };
  }

  const adjudication = pair.tasks
    .find((each) => each.adjudicates === attempt.lease && !each.withdrawn)
    ?.attempts.find(isAnswered);
  const value = adjudication && judgment.adjudication?.value(adjudication.answer);
  return {
    task,
    attempt,
    needsAdjudication: true,
    adjudication,
    values: value === undefined ? null : [value],
  };
}

export function tiedKeys({ modes }: Pick<JudgmentResolution, 'modes'>): number[] {
  return [...modes.keys()].filter((key) => modes[key] === null);
}

function addVotes(resolution: JudgmentResolution, response: Response, keys: number[]): void {
  resolution.responses.push(response);
  for (const key of keys) {
    const value = response.values?.[key];
    if (value !== undefined) {
      resolution.votes[key]?.push(value);
    }
  }
}

/** Takes the modes, once no response lacks its adjudication. */
function takeModes(resolution: JudgmentResolution): void {
  if (resolution.responses.some(({ values }) => values === null)) {
    resolution.state = 'awaiting_adjudication';
    return;
  }
  resolution.modes = resolution.votes.map(uniqueMode);
  resolution.state = resolution.modes.includes(null) ? 'tied' : 'resolved';
}

/** Adds one tiebreak response at a time, each to the keys still tied, so resolved keys are frozen. */
function breakTies(
  pair: PairRecord,
  resolution: JudgmentResolution,
  tiebreaks: TaskRecord[],
): void {
  for (const task of tiebreaks) {
    if (resolution.state !== 'tied') {
      return;
    }
    const tied = tiedKeys(resolution);
    const covered = keysOf(pair, task);
    const keys = tied.filter((key) => covered.includes(key));
    const attempt = task.attempts.find(isAnswered);

    if (attempt && keys.length > 0) {
      addVotes(resolution, responseOf(pair, resolution.judgment, task, attempt), keys);
      takeModes(resolution);
    } else if (!attempt && keys.length === tied.length && keys.length === covered.length) {
      resolution.openTiebreak = task;
      return;
    }
  }
}

function resolveJudgment(pair: PairRecord, judgment: Judgment): JudgmentResolution {
  const tasks = pair.tasks.filter(
    ({ page, withdrawn }) => page === judgment.page.kind && !withdrawn,
  );
  const initial = required(tasks.shift(), 'an initial task');
  const keys = keysOf(pair, initial);
  const resolution: JudgmentResolution = {
    judgment,
    state: 'awaiting_answers',
    responses: [],
    votes: keys.map(() => []),
    modes: keys.map(() => null),
  };

  for (const attempt of initial.attempts.filter(isAnswered)) {
    addVotes(resolution, responseOf(pair, judgment, initial, attempt), keys);
  }
  if (resolution.responses.length >= initial.slots) {
    takeModes(resolution);
    breakTies(pair, resolution, tasks);
  }
  return resolution;
}

/** Whether the pair needs nothing more of this judgment. A diagnostic may stay tied. */
export function isSatisfied({ judgment, state }: JudgmentResolution): boolean {
  return state === 'resolved' || (judgment.diagnostic === true && state === 'tied');
}

export function resolvePair(pair: PairRecord): PairResolution {
  const judgments = criterionNamed(pair.criterion).judgments.map((judgment) =>
    resolveJudgment(pair, judgment),
  );
  const scored = judgments.find(({ judgment }) => !judgment.diagnostic);
  return {
    judgments,
    scored: required(scored, 'a scored judgment'),
    resolved: judgments.every(isSatisfied),
  };
}

/** Null under a criterion that has no pass condition. */
export function verdictOn(name: string, values: Value[], rules: RuleSet): Verdict | null {
  const criterion = criterionNamed(name);
  if (!isJudged(criterion)) {
    return null;
  }
  return criterion.passes(values, rules) ? 'pass' : 'fail';
}

export function judgeVerdict(pair: SampledPair, rules: RuleSet): Verdict | null {
  return verdictOn(pair.criterion, pair.judged, rules);
}

export function humanVerdict(
  pair: SampledPair,
  { resolved, scored }: PairResolution,
  rules: RuleSet,
): Verdict | null {
  const modes = scored.modes.filter((mode) => mode !== null);
  return resolved ? verdictOn(pair.criterion, modes, rules) : null;
}
