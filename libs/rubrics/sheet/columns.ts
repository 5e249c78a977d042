import { difference } from 'es-toolkit/array';
import { InputError } from '#libs/files';
import { foldName } from '../input/spellings.js';

export type ColumnName = 'run_id' | 'rater' | 'label' | 'weight' | 'stratum';

const REQUIRED: ColumnName[] = ['run_id', 'rater', 'label'];

const HEADINGS = new Map<string, ColumnName>([
  ['runid', 'run_id'],
  ['rater', 'rater'],
  ['label', 'label'],
  ['stratum', 'stratum'],
  ['weight', 'weight'],
  // Weights that were passed over would change every figure without a word.
  ['weights', 'weight'],
  ['sampleweight', 'weight'],
  ['samplingweight', 'weight'],
]);

function columnOf(heading: string): ColumnName | undefined {
  return HEADINGS.get(foldName(heading).replace(/[^\p{L}\p{N}]/gu, ''));
}

export function isHeader(cells: string[]): boolean {
  if (!cells.some((cell) => /^\W*run/i.test(cell))) {
    return false;
  }
  const columns = cells.map(columnOf);
  return REQUIRED.every((name) => columns.includes(name));
}

/** The one column that a row lacks to be a header. */
export function soleMissingColumn(cells: string[]): ColumnName | undefined {
  const missing = difference(REQUIRED, cells.map(columnOf));
  return missing.length === 1 ? missing[0] : undefined;
}

export function columnPositions(header: string[], place: string): Map<ColumnName, number> {
  const positions = new Map<ColumnName, number>();
  header.map(columnOf).forEach((name, position) => {
    if (name && positions.has(name)) {
      throw new InputError(`${place} has two ${name} columns. Remove or rename one.`);
    }
    if (name) {
      positions.set(name, position);
    }
  });
  return positions;
}
