import { KAPPA_FLOOR, reachesKappaFloor } from '#libs/statistics';
import type { Place } from '../evidence/groups.js';

const NO_FIGURE = '–';
const ROUNDING_ERROR = 1e-9;

interface Limits {
  low: number | null;
  high: number | null;
}

type Format = (value: number | null) => string;

export function decimal(value: number | null, digits = 2): string {
  return value === null ? NO_FIGURE : value.toFixed(digits).replace(/^-(?=[0.]+$)/, '');
}

/** Only none reads as 0%, and only all as 100%. */
export function percent(value: number | null): string {
  if (value === null) {
    return NO_FIGURE;
  }
  const isBetween = value > ROUNDING_ERROR && value < 1 - ROUNDING_ERROR;
  const shown = isBetween ? Math.min(0.999, Math.max(0.001, value)) : value;
  return `${decimal(100 * shown, 1).replace(/\.0$/, '')}%`;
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

export function counted(count: number, thing: string): string {
  return `${count.toLocaleString('en')} ${thing}${count === 1 ? '' : 's'}`;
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
