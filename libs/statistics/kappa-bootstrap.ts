import { randomBinomial } from 'd3-random';
import type { Interval } from './figures.js';
import { type DrawOptions, intervalOfDraws } from './kappa-draws.js';
import { cellsByStratum, type KappaScale, type RatedPair } from './kappa-table.js';
import { sumOf } from './moments.js';

/**
 * The percentile bootstrap of Cohen's κ, resampled within strata. A multinomial draw over a
 * stratum's cells is a resample of its items, at a cost that does not grow with their number.
 */
export function kappaBootstrap(
  pairs: readonly RatedPair[],
  scale: KappaScale,
  options: DrawOptions = {},
): Interval {
  const strata = cellsByStratum(pairs, scale);

  return intervalOfDraws(strata, scale, options, (random) => {
    const binomial = randomBinomial.source(random);
    return (table) => {
      for (const cells of strata) {
        let itemsLeft = sumOf(cells, ({ count }) => count);
        let drawsLeft = itemsLeft;
        for (const cell of cells) {
          const drawn = binomial(drawsLeft, cell.count / itemsLeft)();
          table.add(cell, drawn * cell.weight);
          itemsLeft -= cell.count;
          drawsLeft -= drawn;
        }
      }
    };
  });
}
