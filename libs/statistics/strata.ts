import { sumOf } from './moments.js';

export interface Stratum {
  population: number;
  sampled: number;
}

/** The populated strata, each with its share of the whole population. */
export function withShares<Kind extends Stratum>(
  strata: readonly Kind[],
): (Kind & { share: number })[] {
  const total = sumOf(strata, ({ population }) => population);
  return strata
    .filter(({ population }) => population > 0)
    .map((stratum) => ({ ...stratum, share: stratum.population / total }));
}

export function whyNotCovered(populated: readonly Stratum[]): string | null {
  if (populated.length === 0) {
    return 'the population is empty';
  }
  return populated.some(({ sampled }) => sampled === 0) ? 'a populated stratum has no label' : null;
}
