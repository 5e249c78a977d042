import { z } from 'zod';
import { sumOf } from '#libs/statistics';

export const count = z.int().min(0);
export const figure = z.number().nullable();
export const reason = z.string().nullable().describe('Why the figure is null.');

export const intervalSchema = z
  .object({ low: figure, high: figure, reason })
  .meta({ id: 'Interval' });

export const weightedRateSchema = z.object({
  rate: figure,
  low: figure.describe('The 95% Wilson interval at n_eff.'),
  high: figure,
  n: count,
  n_eff: z.number(),
  reason,
});

export const averageSchema = z
  .object({ unweighted: figure, weighted: figure, n: count, reason })
  .meta({ id: 'Average' });

export type Average = z.infer<typeof averageSchema>;

/** The mean of a value, or the share for which it is true, without and with sampling weights. */
export function averageOf<Item extends { weight: number }>(
  items: Item[],
  valueOf: (item: Item) => number | boolean,
): Average {
  if (items.length === 0) {
    return { unweighted: null, weighted: null, n: 0, reason: 'there is nothing to compare' };
  }
  return {
    unweighted: sumOf(items, (item) => Number(valueOf(item))) / items.length,
    weighted: sumOf(items, (item) => item.weight * Number(valueOf(item))) / totalWeight(items),
    n: items.length,
    reason: null,
  };
}

export function totalWeight(items: { weight: number }[]): number {
  return sumOf(items, ({ weight }) => weight);
}
