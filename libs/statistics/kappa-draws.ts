import { kappaOfCells } from './cohen-kappa.js';
import { type Interval, noInterval } from './figures.js';
import { type Cell, type KappaScale, KappaTable } from './kappa-table.js';
import { quantileOfSorted } from './median.js';
import { seededRandom } from './random.js';

export interface DrawOptions {
  draws?: number;
  seed?: number;
}

/** Given a source of randomness, makes the function that fills one random table. */
type TableDrawer = (random: () => number) => (table: KappaTable) => void;

/** The middle 95% of κ over random tables. A table whose κ is undefined is dropped. */
export function intervalOfDraws(
  strata: Cell[][],
  scale: KappaScale,
  { draws = 4000, seed = 1 }: DrawOptions,
  drawer: TableDrawer,
): Interval {
  const { reason } = kappaOfCells(strata, scale);
  if (reason) {
    return noInterval(reason);
  }

  const fill = drawer(seededRandom(seed));
  const table = new KappaTable(scale);
  const kappas: number[] = [];
  for (let draw = 0; draw < draws; draw += 1) {
    table.clear();
    fill(table);
    const kappa = table.kappa();
    if (kappa !== null) {
      kappas.push(kappa);
    }
  }
  if (kappas.length === 0) {
    return noInterval('κ is undefined in every resample');
  }

  const sorted = Float64Array.from(kappas).sort();
  return {
    low: quantileOfSorted(sorted, 0.025),
    high: quantileOfSorted(sorted, 0.975),
    reason: null,
  };
}
