import { flatMap } from 'es-toolkit/array/flatMap';
import type { RuleSet, Value } from '#events';
import {
  countVotes,
  criterionNamed,
  type Judgment,
  type JudgmentResolution,
  type PairResolution,
} from '#libs/protocol';
import { fleissKappa, krippendorffAlpha } from '#libs/statistics';
import type { Agreement } from './schema.js';

// The statistics are ratios of whole numbers, so one that is exactly at the threshold may be
// computed a rounding error below it.
const ROUNDING_ERROR = 1e-12;

/** A judgment's name, a unit's sorted ratings, and whether one person adjudicated them all. */
type Pattern = [judgment: string, ratings: Value[], singleAdjudicator: boolean];

/** The share of a unit's pairs of ratings that agree. */
function agreeingShare(unit: Value[]): number {
  let agreeing = 0;
  for (const count of countVotes(unit).values()) {
    agreeing += count * (count - 1);
  }
  return agreeing / (unit.length * (unit.length - 1));
}

function statusOf(value: number | null, complete: boolean, rules: RuleSet): Agreement['status'] {
  if (value === null || !complete) {
    return 'pending';
  }
  return value >= rules.agreement_threshold - ROUNDING_ERROR ? 'pass' : 'fix the guide and relabel';
}

function patternsOf({ judgment, responses, modes }: JudgmentResolution): string[] {
  const initial = responses.filter(({ task, values }) => !task.tiebreak && values !== null);
  if (initial.length < 2) {
    return [];
  }

  const adjudicator = initial[0]?.adjudication?.person;
  const single =
    adjudicator !== undefined &&
    initial.every(({ adjudication }) => adjudication?.person === adjudicator);

  return modes.map((_mode, key) => {
    const ratings = initial
      .map(({ values }) => values?.[key])
      .filter((value) => value !== undefined)
      .sort();
    return JSON.stringify([judgment.name, ratings, single] satisfies Pattern);
  });
}

/** A text for each of a pair's units, from its initial ratings: tiebreaks follow a disagreement. */
export function ratingPatterns({ judgments }: PairResolution): string[] {
  return flatMap(judgments, patternsOf);
}

export interface AgreementInput {
  /** How many units have each of the `ratingPatterns`. */
  patterns: Map<string, number>;
  criteria: string[];
  responses: number;
  complete: boolean;
  rules: RuleSet;
}

function agreementOn(judgment: Judgment, input: AgreementInput): Agreement {
  const groups: Value[][][] = [];
  let agreeing = 0;
  let singlyAdjudicated = 0;

  // In a fixed order, so that the sums round alike however the patterns were collected.
  for (const pattern of [...input.patterns.keys()].sort()) {
    const [name, ratings, single] = JSON.parse(pattern) as Pattern;
    const count = name === judgment.name ? (input.patterns.get(pattern) ?? 0) : 0;
    groups.push(new Array<Value[]>(count).fill(ratings));
    agreeing += count * agreeingShare(ratings);
    singlyAdjudicated += single ? count : 0;
  }

  const units = groups.flat();
  const balanced = units.every((unit) => unit.length === units[0]?.length);
  const { value, reason } = balanced ? fleissKappa(units) : krippendorffAlpha(units);
  const perUnit = (total: number) => (units.length === 0 ? null : total / units.length);
  return {
    judgment: judgment.name,
    statistic: balanced ? 'fleiss' : 'krippendorff',
    value,
    reason: input.responses === 1 ? 'each task has only one response' : reason,
    status: statusOf(value, input.complete, input.rules),
    units: units.length,
    raw_agreement: perUnit(agreeing),
    single_adjudicator_share: judgment.adjudication ? perUnit(singlyAdjudicated) : null,
  };
}

export function agreementOf(input: AgreementInput): Agreement[] {
  return input.criteria
    .flatMap((name) => criterionNamed(name).judgments)
    .map((judgment) => agreementOn(judgment, input));
}
