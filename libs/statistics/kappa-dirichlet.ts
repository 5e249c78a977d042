import { randomGamma } from 'd3-random';
import type { Interval } from './figures.js';
import { type DrawOptions, intervalOfDraws } from './kappa-draws.js';
import { type Cell, cellsByStratum, type KappaScale, type RatedPair } from './kappa-table.js';
import { sumOf } from './moments.js';

const massOf = (cells: Cell[]) => sumOf(cells, ({ count, weight }) => count * weight);

/**
 * A stratum's share of the 2/k² items that are added to each cell of the table. It follows the
 * stratum's share of the row, so a stratum of judge passes gains no judge failures.
 */
function priorCells(stratum: Cell[], rowsOfAll: Cell[][], totalMass: number): Cell[] {
  const itemsPerCell = 2 / rowsOfAll.length ** 2;

  return rowsOfAll.flatMap((rowOfAll, row) => {
    const isUnused = rowOfAll.length === 0;
    const own = isUnused ? stratum : stratum.filter((cell) => cell.row === row);
    if (own.length === 0) {
      return [];
    }

    const count = (itemsPerCell * massOf(own)) / (isUnused ? totalMass : massOf(rowOfAll));
    const weight = massOf(own) / sumOf(own, (cell) => cell.count);
    return rowsOfAll.map((_, column) => ({ row, column, weight, count }));
  });
}

/**
 * An interval for Cohen's κ from Dirichlet draws over the table's cells. Unlike the bootstrap it
 * allows for kinds of error that the sample happens not to hold.
 */
export function kappaDirichlet(
  pairs: readonly RatedPair[],
  scale: KappaScale,
  options: DrawOptions = {},
): Interval {
  const strata = cellsByStratum(pairs, scale);
  const all = strata.flat();
  const rows = scale.levels.map((_, row) => all.filter((cell) => cell.row === row));

  return intervalOfDraws(strata, scale, options, (random) => {
    const gamma = randomGamma.source(random);
    const samplers = strata.map((stratum) => ({
      mass: massOf(stratum),
      cells: [...stratum, ...priorCells(stratum, rows, massOf(all))].map((cell) => ({
        cell,
        draw: gamma(cell.count, cell.weight),
        drawn: 0,
      })),
    }));

    return (table) => {
      for (const { mass, cells } of samplers) {
        let total = 0;
        for (const entry of cells) {
          entry.drawn = entry.draw();
          total += entry.drawn;
        }
        for (const { cell, drawn } of cells) {
          table.add(cell, (mass * drawn) / total);
        }
      }
    };
  });
}
