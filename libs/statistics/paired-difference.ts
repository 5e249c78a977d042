import { type Interval, noInterval, Z_95 } from './figures.js';
import { clamp, sumOf } from './moments.js';
import { type Stratum, whyNotCovered, withShares } from './strata.js';

/** Of the sampled items, how many only the first run got right, and how many only the second. */
export interface PairedStratum extends Stratum {
  onlyFirst: number;
  onlySecond: number;
}

export interface PairedDifference extends Interval {
  /** The second run's accuracy less the first's. */
  difference: number | null;
}

/** Agresti and Min: half an item joins each of the four cells of the stratum's paired table. */
function smoothed({ sampled, onlyFirst, onlySecond, share }: PairedStratum & { share: number }) {
  const size = sampled + 2;
  const difference = (onlySecond - onlyFirst) / size;
  const variance = ((onlyFirst + onlySecond + 1) / size - difference ** 2) / size;
  return { center: share * difference, variance: share ** 2 * variance };
}

/** The population-weighted difference between two runs that were scored on the same sample. */
export function pairedDifference(strata: readonly PairedStratum[]): PairedDifference {
  const populated = withShares(strata);
  const reason = whyNotCovered(populated);
  if (reason) {
    return { difference: null, ...noInterval(reason) };
  }

  const difference = sumOf(
    populated,
    ({ share, sampled, onlyFirst, onlySecond }) => (share * (onlySecond - onlyFirst)) / sampled,
  );
  const parts = populated.map(smoothed);
  const center = sumOf(parts, (part) => part.center);
  const margin = Z_95 * Math.sqrt(sumOf(parts, (part) => part.variance));

  // Smoothing pulls the center towards 0, but the interval must still hold the estimate.
  return {
    difference,
    low: clamp(center - margin, -1, difference),
    high: clamp(center + margin, difference, 1),
    reason: null,
  };
}
