import { PARTITIONS, type Sample, TIERS } from '#events';
import { cellKey, cellWeight, criterionNamed, judgeVerdict } from '#libs/protocol';
import { effectiveSize, wilson } from '#libs/statistics';
import type { Forecast } from './forecast-schema.js';

const DENOMINATORS = [
  ['false_pass', 'pass'],
  ['false_fail', 'fail'],
] as const;

function widthAt(rate: number, size: number): number | null {
  if (size === 0) {
    return null;
  }
  const { low, high } = wilson(rate, size);
  return high - low;
}

/** How wide each rate's Wilson interval will be once this sample is labeled. */
export function expectedIntervals({ header, pairs }: Sample): Forecast['intervals'] {
  const weights = new Map(
    header.cells.map((cell) => [cellKey(cell), cellWeight(cell.population, cell.sampled) ?? 0]),
  );
  const weighed = pairs.map((pair) => ({
    pair,
    judge: judgeVerdict(pair, header.rules),
    weight: weights.get(cellKey(pair)) ?? 0,
  }));
  const groups = header.criteria.flatMap((criterion) =>
    PARTITIONS.flatMap((partition) =>
      (criterionNamed(criterion).tiered ? TIERS : [null]).map((tier) => ({
        criterion,
        partition,
        tier,
      })),
    ),
  );

  return groups.flatMap((group) => {
    const members = weighed.filter(
      ({ pair }) =>
        pair.criterion === group.criterion &&
        pair.partition === group.partition &&
        (pair.tier ?? null) === group.tier,
    );
    return DENOMINATORS.map(([rate, verdict]) => {
      const denominator = members.filter(({ judge }) => judge === verdict);
      const size = effectiveSize(denominator);
      return {
        ...group,
        rate,
        n: denominator.length,
        n_eff: size,
        high_with_no_errors: widthAt(0, size),
        width_at_10_percent: widthAt(0.1, size),
        width_at_50_percent: widthAt(0.5, size),
      };
    });
  });
}
