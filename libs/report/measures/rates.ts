import { z } from 'zod';
import type { RuleSet } from '#events';
import type { Label } from '#libs/export';
import type { Verdict } from '#libs/protocol';
import {
  type Interval,
  stratifiedProportion,
  sumOf,
  type WeightedRate,
  weightedRate,
} from '#libs/statistics';
import { type CellPart, type Group, placeSchema } from '../evidence/groups.js';
import { cellsJudged } from './denominator.js';
import { count, figure, intervalSchema, weightedRateSchema } from './figures.js';
import { kappaSchema, verdictKappa } from './kappa.js';
import { verdictRating } from './ratings.js';

const rateSchema = weightedRateSchema
  .extend({
    events: count.describe('How many of the n labels the rate counts.'),
    mover: intervalSchema.describe('A narrower 95% interval, for a rate over several whole cells.'),
    covered_share: figure.describe(
      "The share of the rate's population in cells that have a label.",
    ),
    bounds: z
      .object({ low: z.number(), high: z.number() })
      .nullable()
      .describe('The rate if all that is unlabeled went one way or the other. Null if none is.'),
  })
  .meta({ id: 'Rate' });

export const ratesRowSchema = placeSchema
  .extend({
    population: count,
    omitted: count,
    false_pass: rateSchema.describe('Of the judge passes, the share that labelers failed.'),
    false_fail: rateSchema.describe('Of the judge failures, the share that labelers passed.'),
    human_failure: rateSchema.describe('Of all conclusions, the share that labelers failed.'),
    kappa: kappaSchema,
  })
  .meta({ id: 'Rates' });

export type Rate = z.infer<typeof rateSchema>;
export type RatesRow = z.infer<typeof ratesRowSchema>;

/** The weighted share of these labels that have the human verdict. */
export function shareWith(verdict: Verdict, labels: Label[]): WeightedRate {
  return weightedRate(labels.map(({ human, weight }) => ({ event: human === verdict, weight })));
}

function countWith(verdict: Verdict, labels: Label[]): number {
  return sumOf(labels, ({ human }) => Number(human === verdict));
}

function moverOf(verdict: Verdict, cells: CellPart[]): Interval {
  if (cells.length < 2 || !cells.every(({ isWhole }) => isWhole)) {
    return { low: null, high: null, reason: 'the rate does not span several whole cells' };
  }

  const { low, high, reason } = stratifiedProportion(
    cells.map(({ population, labels }) => ({
      population,
      sampled: labels.length,
      events: countWith(verdict, labels),
    })),
  );
  return { low, high, reason: low === null ? reason : null };
}

/** Unresolved pairs are the contested ones, so the rate without them can be far off. */
function boundsOf(verdict: Verdict, cells: CellPart[]): Rate['bounds'] {
  const unknown = sumOf(cells, ({ labels, omitted, population, drawnWeight }) =>
    labels.length + omitted.length === 0 ? population : omitted.length * drawnWeight,
  );
  if (unknown === 0) {
    return null;
  }

  const known = sumOf(cells, ({ labels, drawnWeight }) => labels.length * drawnWeight);
  const events = sumOf(
    cells,
    ({ labels, drawnWeight }) => countWith(verdict, labels) * drawnWeight,
  );
  return { low: events / (known + unknown), high: (events + unknown) / (known + unknown) };
}

function populationOf(cells: CellPart[]): number {
  return sumOf(cells, ({ population }) => population);
}

export function coveredShare(cells: CellPart[]): number | null {
  const covered = cells.filter(({ labels }) => labels.length > 0);
  return cells.length === 0 ? null : populationOf(covered) / populationOf(cells);
}

function rateOf(verdict: Verdict, cells: CellPart[]): Rate {
  const labels = cells.flatMap((cell) => cell.labels);
  return {
    ...shareWith(verdict, labels),
    events: countWith(verdict, labels),
    mover: moverOf(verdict, cells),
    covered_share: coveredShare(cells),
    bounds: boundsOf(verdict, cells),
  };
}

export function ratesOf(group: Group, rules: RuleSet): RatesRow {
  return {
    ...group.place,
    population: populationOf(group.cells),
    omitted: sumOf(group.cells, ({ omitted }) => omitted.length),
    false_pass: rateOf('fail', cellsJudged('pass', group, rules)),
    false_fail: rateOf('pass', cellsJudged('fail', group, rules)),
    human_failure: rateOf('fail', group.cells),
    kappa: verdictKappa(group.labels.map(verdictRating)),
  };
}
