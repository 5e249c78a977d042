import { type Interval, noInterval, Z_95 } from './figures.js';

/** The 95% Wilson score interval of a proportion at a positive size, which may be fractional. */
export function wilson(proportion: number, size: number): { low: number; high: number } {
  if (!(size > 0)) {
    throw new RangeError('A Wilson interval needs a size above 0.');
  }

  const pull = Z_95 ** 2 / size;
  const center = (proportion + pull / 2) / (1 + pull);
  const margin = Math.sqrt(pull * proportion * (1 - proportion) + pull ** 2 / 4) / (1 + pull);
  return {
    low: proportion === 0 ? 0 : Math.max(0, center - margin),
    high: proportion === 1 ? 1 : Math.min(1, center + margin),
  };
}

/** The same interval for a denominator that may be empty. */
export function wilsonInterval(proportion: number, size: number): Interval {
  return size > 0
    ? { ...wilson(proportion, size), reason: null }
    : noInterval('the denominator is empty');
}
