import { cohenKappa, type KappaScale, type RatedPair } from '#libs/statistics';
import type { LabeledRun } from './labeled-sample.js';

const MAX_RATERS_COMPARED = 12;

export interface RaterPair {
  raters: [string, string];
  kappa: number | null;
  reason: string | null;
  n: number;
}

export interface RaterAgreement {
  /** Between the first two raters by name of each run that has two. */
  rater_kappa: number | null;
  rater_kappa_reason: string | null;
  overlap: number;
  rater_pairs: RaterPair[];
}

function everyPair(runs: LabeledRun[], scale: KappaScale): RaterPair[] {
  const raters = [...new Set(runs.flatMap((run) => run.ratings.map(({ rater }) => rater)))].sort();
  if (raters.length > MAX_RATERS_COMPARED) {
    return [];
  }

  return raters.flatMap((first, index) =>
    raters.slice(index + 1).flatMap((second): RaterPair[] => {
      const pairs = runs.flatMap((run) =>
        firstTwo(
          run.ratings.filter(({ rater }) => rater === first || rater === second),
          run.weight,
        ),
      );
      const { value, reason } = cohenKappa(pairs, scale);
      return pairs.length > 0
        ? [{ raters: [first, second], kappa: value, reason, n: pairs.length }]
        : [];
    }),
  );
}

function firstTwo([first, second]: LabeledRun['ratings'], weight: number): RatedPair[] {
  return first && second ? [{ judge: first.label, human: second.label, weight }] : [];
}

export function raterAgreement(runs: LabeledRun[], scale: KappaScale): RaterAgreement {
  const shared = runs.filter(({ ratings }) => ratings.length > 1);
  const { value, reason } = cohenKappa(
    shared.flatMap(({ ratings, weight }) => firstTwo(ratings, weight)),
    scale,
  );

  return {
    rater_kappa: value,
    rater_kappa_reason: shared.length > 0 ? reason : 'no run was labeled by two raters',
    overlap: shared.length,
    rater_pairs: everyPair(shared, scale),
  };
}
