import { type RandomBinomial, randomBinomial } from 'd3-random';
import type { Interval } from './figures.js';
import { type DrawOptions, intervalOfDraws } from './kappa-draws.js';
import { type Cell, cellsByStratum, type KappaScale, type RatedPair } from './kappa-table.js';
import { sumOf } from './moments.js';

/** A multinomial draw as a chain of binomial ones, each given what the cells before it drew. */
function stepsOf(cells: Cell[], binomial: RandomBinomial) {
  const size = sumOf(cells, ({ count }) => count);
  let itemsLeft = size;

  return cells.map((cell, position) => {
    const share = cell.count / itemsLeft;
    itemsLeft -= cell.count;
    // Making a sampler costs more than drawing from it.
    const samplers: (() => number)[] = [];
    const draw = (before: number) => (samplers[before] ??= binomial(size - before, share))();
    return { cell, opensStratum: position === 0, draw };
  });
}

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
    const steps = strata.flatMap((cells) => stepsOf(cells, binomial));

    return (table) => {
      let drawnSoFar = 0;
      for (const { cell, opensStratum, draw } of steps) {
        const before = opensStratum ? 0 : drawnSoFar;
        const drawn = draw(before);
        table.add(cell, drawn * cell.weight);
        drawnSoFar = before + drawn;
      }
    };
  });
}
