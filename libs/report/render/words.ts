import { KAPPA_FLOOR, reachesKappaFloor } from '#libs/statistics';
import { percent as exactPercent } from '#libs/wording';
import type { Place } from '../evidence/groups.js';

const NO_FIGURE = '–';

interface Limits {
  low: number | null;
  high: number | null;
}

type Format = (value: number | null) => string;

export function decimal(value: number | null, digits = 2): string {
  return value === null ? NO_FIGURE : value.toFixed(digits).replace(/^-(?=[0.]+$)/, '');
}

export function percent(value: number | null): string {
  return exactPercent(value)?.replace('.0%', '%') ?? NO_FIGURE;
}

/** A κ that misses the floor is never rounded up to it. */
export function kappaInWords(value: number | null): string {
  const misses = value !== null && !reachesKappaFloor(value);
  return decimal(misses ? Math.min(value, KAPPA_FLOOR - 0.01) : value);
}

/** A difference between two shares, with its sign. */
export function points(value: number | null): string {
  return value === null ? NO_FIGURE : `${value > 0 ? '+' : ''}${decimal(100 * value, 1)}`;
}

export function range(limits: Limits | null, format: Format = percent): string {
  return limits?.low == null ? NO_FIGURE : `${format(limits.low)} to ${format(limits.high)}`;
}

export function rateInWords(rate: Limits & { rate: number | null; reason: string | null }): string {
  return rate.rate === null ? none(rate.reason) : `${percent(rate.rate)} (${range(rate)})`;
}

export function none(reason: string | null): string {
  return `none: ${reason}`;
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function partitionName(partition: Place['partition']): string {
  return partition.replace('_', '-');
}

export function criterionName({ criterion, tier }: Pick<Place, 'criterion' | 'tier'>): string {
  return capitalized(tier ? `${criterion} (${tier})` : criterion);
}

export function placeName(place: Place): string {
  return `${criterionName(place)}, ${partitionName(place.partition)}`;
}
