import { type Interval, noInterval } from './figures.js';
import { clamp, sumOf } from './moments.js';
import { type Stratum, whyNotCovered, withShares } from './strata.js';
import { wilson } from './wilson.js';

export interface ProportionStratum extends Stratum {
  events: number;
}

/** `low` and `high` are MOVER limits: estimate ± z·se covers too rarely when events are rare. */
export interface StratifiedProportion extends Interval {
  estimate: number | null;
  se: number | null;
}

function errorOf({ population, sampled, events, share }: ProportionStratum & { share: number }) {
  const rate = events / sampled;
  const { low, high } = wilson(rate, sampled);
  return {
    variance: (share ** 2 * (1 - sampled / population) * rate * (1 - rate)) / (sampled - 1),
    below: share * (rate - low),
    above: share * (high - rate),
  };
}

/** A population's proportion from a stratified sample. A fully labeled stratum adds no error. */
export function stratifiedProportion(strata: readonly ProportionStratum[]): StratifiedProportion {
  const populated = withShares(strata);
  const reason = whyNotCovered(populated);
  if (reason) {
    return { estimate: null, se: null, ...noInterval(reason) };
  }

  const estimate = clamp(
    sumOf(populated, ({ share, events, sampled }) => (share * events) / sampled),
    0,
    1,
  );
  const partlyLabeled = populated.filter(({ sampled, population }) => sampled < population);
  const errors = partlyLabeled.map(errorOf);
  const hasVariance = partlyLabeled.every(({ sampled }) => sampled > 1);
  return {
    estimate,
    se: hasVariance ? Math.sqrt(sumOf(errors, ({ variance }) => variance)) : null,
    low: Math.max(0, estimate - Math.sqrt(sumOf(errors, ({ below }) => below ** 2))),
    high: Math.min(1, estimate + Math.sqrt(sumOf(errors, ({ above }) => above ** 2))),
    reason: hasVariance ? null : 'a stratum has one label, so there is no standard error',
  };
}
