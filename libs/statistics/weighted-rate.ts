import type { Interval } from './figures.js';
import { sumOf } from './moments.js';
import { wilsonInterval } from './wilson.js';

export interface WeightedEvent {
  event: boolean;
  weight: number;
}

export interface WeightedRate extends Interval {
  rate: number | null;
  n: number;
  n_eff: number;
}

/** Kish's effective sample size. */
export function effectiveSize(items: readonly { weight: number }[]): number {
  const squares = sumOf(items, ({ weight }) => weight ** 2);
  return squares > 0 ? sumOf(items, ({ weight }) => weight) ** 2 / squares : 0;
}

/** The weighted share of events, with its Wilson interval at the effective sample size. */
export function weightedRate(items: readonly WeightedEvent[]): WeightedRate {
  const total = sumOf(items, ({ weight }) => weight);
  const rate = total > 0 ? sumOf(items, ({ event, weight }) => (event ? weight : 0)) / total : null;
  const size = effectiveSize(items);
  const { low, high, reason } = wilsonInterval(rate ?? 0, size);
  return { rate, low, high, n: items.length, n_eff: size, reason };
}
