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

interface Ratings {
  units: Value[][];
  singleAdjudicatorUnits: number;
}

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

/** Collects the initial ratings of a batch's pairs. Tiebreaks only exist after a disagreement. */
export class AgreementTally {
  private readonly ratings = new Map<Judgment, Ratings>();

  constructor(
    criteria: string[],
    private readonly responses: number,
  ) {
    for (const judgment of criteria.flatMap((name) => criterionNamed(name).judgments)) {
      this.ratings.set(judgment, { units: [], singleAdjudicatorUnits: 0 });
    }
  }

  add({ judgments }: PairResolution): void {
    for (const resolution of judgments) {
      const ratings = this.ratings.get(resolution.judgment);
      if (ratings) {
        addRatings(ratings, resolution);
      }
    }
  }

  result(complete: boolean, rules: RuleSet): Agreement[] {
    return [...this.ratings].map(([judgment, { units, singleAdjudicatorUnits }]) => {
      const balanced = units.every((unit) => unit.length === units[0]?.length);
      const { value, reason } = balanced ? fleissKappa(units) : krippendorffAlpha(units);
      const perUnit = (total: number) => (units.length === 0 ? null : total / units.length);
      return {
        judgment: judgment.name,
        statistic: balanced ? 'fleiss' : 'krippendorff',
        value,
        reason: this.responses === 1 ? 'each task has only one response' : reason,
        status: statusOf(value, complete, rules),
        units: units.length,
        raw_agreement: perUnit(units.reduce((sum, unit) => sum + agreeingShare(unit), 0)),
        single_adjudicator_share: judgment.adjudication ? perUnit(singleAdjudicatorUnits) : null,
      };
    });
  }
}

function addRatings(ratings: Ratings, { responses, modes }: JudgmentResolution): void {
  const initial = responses.filter(({ task, values }) => !task.tiebreak && values !== null);
  if (initial.length < 2) {
    return;
  }
  for (const key of modes.keys()) {
    ratings.units.push(initial.flatMap(({ values }) => values?.[key] ?? []));
  }
  const adjudicator = initial[0]?.adjudication?.person;
  if (adjudicator && initial.every(({ adjudication }) => adjudication?.person === adjudicator)) {
    ratings.singleAdjudicatorUnits += 1;
  }
}
