import { z } from 'zod';
import type { Value } from '#events';
import { cohenKappa, kappaBootstrap, kappaDirichlet } from '#libs/statistics';
import { count, figure, intervalSchema, reason } from './figures.js';
import type { Rating } from './ratings.js';

export const VERDICTS = ['pass', 'fail'];
const DRAWS = { draws: 2000 };

export const kappaValueSchema = z
  .object({
    value: figure.describe("Cohen's κ under the sampling weights."),
    unweighted: figure.describe('It describes the sample alone, which is not proportional.'),
    n: count,
    reason,
  })
  .meta({ id: 'KappaValue' });

export const kappaSchema = kappaValueSchema
  .extend({
    bootstrap: intervalSchema.describe('Resampled within cells.'),
    dirichlet: intervalSchema.describe('Allows for kinds of error that the sample does not hold.'),
  })
  .meta({ id: 'Kappa' });

export type KappaValue = z.infer<typeof kappaValueSchema>;
export type Kappa = z.infer<typeof kappaSchema>;

export function kappaValue(ratings: Rating[], levels: Value[]): KappaValue {
  const { value, reason } = cohenKappa(ratings, { levels });
  const plain = ratings.map(({ judge, human }) => ({ judge, human }));
  return { value, unweighted: cohenKappa(plain, { levels }).value, n: ratings.length, reason };
}

/** κ on pass and fail, with both of its intervals. */
export function verdictKappa(ratings: Rating[]): Kappa {
  return {
    ...kappaValue(ratings, VERDICTS),
    bootstrap: kappaBootstrap(ratings, { levels: VERDICTS }, DRAWS),
    dirichlet: kappaDirichlet(ratings, { levels: VERDICTS }, DRAWS),
  };
}

/** The span of both intervals, which is what a verdict must hold across. */
export function kappaSpan({ bootstrap, dirichlet }: Kappa): { low: number; high: number } | null {
  const limits = [bootstrap.low, bootstrap.high, dirichlet.low, dirichlet.high];
  const known = limits.filter((limit) => limit !== null);
  return known.length < limits.length
    ? null
    : { low: Math.min(...known), high: Math.max(...known) };
}
