import { type Figure, figure, noFigure } from './figures.js';
import {
  type Cell,
  cellsByStratum,
  type KappaScale,
  KappaTable,
  type RatedPair,
} from './kappa-table.js';

export function kappaOfCells(strata: Cell[][], scale: KappaScale): Figure {
  if (strata.length === 0) {
    return noFigure('no item has both labels');
  }

  const table = new KappaTable(scale);
  for (const cell of strata.flat()) {
    table.add(cell, cell.count * cell.weight);
  }
  const kappa = table.kappa();
  return kappa === null ? noFigure('both sides gave one and the same label') : figure(kappa);
}

/** Cohen's κ, plain or quadratic, in which each item counts its sampling weight. */
export function cohenKappa(pairs: readonly RatedPair[], scale: KappaScale): Figure {
  return kappaOfCells(cellsByStratum(pairs, scale), scale);
}
