import type { Votes } from './scores.js';
import type { Suite, SuiteCase } from './suite.js';
import { type FoldedVotes, foldVotes } from './votes.js';

export type CaseKind = 'labeled' | 'reviewed' | 'calibration' | 'unlabeled';

/** What each outcome says of the judge. */
export const OUTCOMES = {
  right: 'sound',
  wrong: 'faulty',
  agreed: 'sound',
  passed_no: 'faulty',
  failed_yes: 'faulty',
  inside: 'sound',
  above: 'faulty',
  below: 'faulty',
  unjudged: 'faulty',
  pass: 'neutral',
  fail: 'neutral',
  suspended: 'neutral',
} as const;
export type Outcome = keyof typeof OUTCOMES;

export interface CaseResult extends FoldedVotes {
  case_id: string;
  kind: CaseKind;
  outcome: Outcome;
  label: SuiteCase['label'];
  good: boolean | null;
  band: SuiteCase['band'];
  suspended_reason: string | null;
  scores: Votes;
}

function kindOf({ label, reviewed, band }: SuiteCase): CaseKind {
  if (label) {
    return 'labeled';
  }
  if (reviewed) {
    return 'reviewed';
  }
  return band ? 'calibration' : 'unlabeled';
}

function sideOf(score: number, [low, high]: [number, number]): Outcome {
  if (score > high) {
    return 'above';
  }
  return score < low ? 'below' : 'inside';
}

function outcomeOf(entry: SuiteCase, { verdict, score }: FoldedVotes, suite: Suite): Outcome {
  if (entry.suspended) {
    return 'suspended';
  }
  if (verdict === null || score === null) {
    return 'unjudged';
  }

  const passed = verdict === 'pass';
  if (entry.label) {
    const shouldPass = entry.label === 'positive' || suite.pass_means === 'agrees_with_label';
    return passed === shouldPass ? 'right' : 'wrong';
  }
  if (entry.reviewed) {
    const contradiction = passed ? 'passed_no' : 'failed_yes';
    return passed === entry.reviewed.good ? 'agreed' : contradiction;
  }
  return entry.band ? sideOf(score, entry.band) : verdict;
}

export function checkCase(entry: SuiteCase, scores: Votes, suite: Suite): CaseResult {
  const folded = foldVotes(scores, suite);
  return {
    case_id: entry.id,
    kind: kindOf(entry),
    outcome: outcomeOf(entry, folded, suite),
    label: entry.label,
    good: entry.reviewed?.good ?? null,
    band: entry.band,
    suspended_reason: typeof entry.suspended === 'string' ? entry.suspended : null,
    scores,
    ...folded,
  };
}
