import type { Label } from './figures.js';

/** One item's two labels. Any two raters will do, but strata may depend only on `judge`. */
export interface RatedPair {
  judge: Label;
  human: Label;
  /** The sampling weight, 1 by default. */
  weight?: number;
  stratum?: string;
}

export interface KappaScale {
  /** In order: the quadratic distance is by position, and counts levels that nobody used. */
  levels: readonly Label[];
  weighting?: 'none' | 'quadratic';
}

/** Items that cannot be told apart: the same stratum, labels and weight. */
export interface Cell {
  row: number;
  column: number;
  weight: number;
  count: number;
}

/** Each stratum's cells, in an order that does not depend on the order of the items. */
export function cellsByStratum(pairs: readonly RatedPair[], { levels }: KappaScale): Cell[][] {
  const positions = new Map(levels.map((level, position) => [level, position]));
  const strata = new Map<string, Map<string, Cell>>();

  for (const { judge, human, weight = 1, stratum = '' } of pairs) {
    const row = positions.get(judge);
    const column = positions.get(human);
    if (row === undefined || column === undefined) {
      throw new RangeError(`${String(row === undefined ? judge : human)} is not on the scale.`);
    }

    const cells = strata.get(stratum) ?? new Map<string, Cell>();
    const key = `${row} ${column} ${weight}`;
    const cell = cells.get(key) ?? { row, column, weight, count: 0 };
    cell.count += 1;
    strata.set(stratum, cells.set(key, cell));
  }

  return valuesByKey(strata).map(valuesByKey);
}

function valuesByKey<Value>(map: Map<string, Value>): Value[] {
  return [...map].sort(([left], [right]) => (left < right ? -1 : 1)).map(([, value]) => value);
}

/** The margins and the disagreement of a judge-against-human table: all that κ needs. */
export class KappaTable {
  private readonly rows: Float64Array;
  private readonly columns: Float64Array;
  private total = 0;
  private disagreement = 0;

  constructor(private readonly scale: KappaScale) {
    this.rows = new Float64Array(scale.levels.length);
    this.columns = new Float64Array(scale.levels.length);
  }

  add({ row, column }: Cell, mass: number): void {
    this.rows[row] = (this.rows[row] ?? 0) + mass;
    this.columns[column] = (this.columns[column] ?? 0) + mass;
    this.total += mass;
    this.disagreement += mass * this.distance(row, column);
  }

  kappa(): number | null {
    let byChance = 0;
    this.rows.forEach((rowMass, row) => {
      this.columns.forEach((columnMass, column) => {
        byChance += rowMass * columnMass * this.distance(row, column);
      });
    });
    return byChance > 0 ? (byChance - this.total * this.disagreement) / byChance : null;
  }

  private distance(row: number, column: number): number {
    return this.scale.weighting === 'quadratic' ? (row - column) ** 2 : Number(row !== column);
  }
}
