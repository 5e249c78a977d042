import type { z } from 'zod';
import type { Group } from '../evidence/groups.js';
import type { Average } from '../measures/figures.js';
import type { KappaValue } from '../measures/kappa.js';
import { type Block, type Entry, type HeatMap, tableOf } from '../render/blocks.js';
import { decimal, none, percent } from '../render/words.js';

/** What is measured for one criterion beyond its rates, in each partition and tier. */
export interface Diagnostic<Result = unknown> {
  schema: z.ZodType<Result>;
  measure(group: Group): Result;
  /** The matrix that belongs in the overview, if there is one. */
  overview?(result: Result): HeatMap;
  describe(result: Result): Block[];
}

type FigureRow = [name: string, weighted: Entry, unweighted: Entry, n: number];

export function averageRow(
  name: string,
  { weighted, unweighted, n, reason }: Average,
  format: (value: number | null) => string = percent,
): FigureRow {
  return [name, reason ? none(reason) : format(weighted), format(unweighted), n];
}

export function kappaRow(name: string, { value, ...kappa }: KappaValue): FigureRow {
  return averageRow(name, { ...kappa, weighted: value }, decimal);
}

export function figuresTable(rows: FigureRow[]): Block {
  return tableOf(rows, {
    Measure: ([name]) => name,
    Weighted: ([, weighted]) => weighted,
    Unweighted: ([, , unweighted]) => unweighted,
    n: ([, , , size]) => size,
  });
}
