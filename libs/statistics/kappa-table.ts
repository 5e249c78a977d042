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

/**
 * The margins and the disagreement of a judge-against-human table: all that κ needs. It is filled
 * thousands of times before the engine has warmed up, so its loops are plain and allocate nothing.
 */
export class KappaTable {
  private readonly rows: Float64Array;
  private readonly columns: Float64Array;
  private readonly isQuadratic: boolean;
  private total = 0;
  private disagreement = 0;

  constructor({ levels, weighting }: KappaScale) {
    this.rows = new Float64Array(levels.length);
    this.columns = new Float64Array(levels.length);
    this.isQuadratic = weighting === 'quadratic';
  }

  clear(): void {
    this.rows.fill(0);
    this.columns.fill(0);
    this.total = 0;
    this.disagreement = 0;
  }

  add({ row, column }: Cell, mass: number): void {
    this.rows[row] = (this.rows[row] ?? 0) + mass;
    this.columns[column] = (this.columns[column] ?? 0) + mass;
    this.total += mass;
    this.disagreement += mass * this.distance(row, column);
  }

  kappa(): number | null {
    const { rows, columns } = this;
    let byChance = 0;
    for (let row = 0; row < rows.length; row += 1) {
      for (let column = 0; column < columns.length; column += 1) {
        byChance += (rows[row] ?? 0) * (columns[column] ?? 0) * this.distance(row, column);
      }
    }
    return byChance > 0 ? (byChance - this.total * this.disagreement) / byChance : null;
  }

  private distance(row: number, column: number): number {
    if (row === column) {
      return 0;
    }
    return this.isQuadratic ? (row - column) ** 2 : 1;
  }
}
