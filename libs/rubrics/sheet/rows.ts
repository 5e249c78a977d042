import { type Faults, InputError, namingFile } from '#libs/files';
import { type ColumnName, columnPositions, isHeader } from './columns.js';
import { type Grid, readGrids } from './grid.js';

/** The cells that matter in one row, and where a person finds it. An absent cell is empty. */
export type SheetRow = Record<ColumnName, string> & { place: string };

function* rowsOfGrid({ tab, firstRow, rows }: Grid, faults: Faults): Generator<SheetRow> {
  let positions = new Map<ColumnName, number>();
  let width = 0;

  for (const [index, cells] of rows.entries()) {
    const place = `${tab === null ? '' : `tab "${tab}", `}row ${firstRow + index}`;
    // A header comes again where the raters' sheets were pasted one below another.
    if (isHeader(cells)) {
      positions = columnPositions(cells, place);
      width = cells.length;
      continue;
    }

    const cell = (name: ColumnName) => cells[positions.get(name) ?? -1]?.trim() ?? '';
    if (cells.slice(width).some(Boolean)) {
      const message =
        'has more cells than the header; a cell that holds the delimiter needs quotes';
      faults.add({ field: place, message });
    } else if (cell('rater') || cell('label')) {
      yield {
        place,
        run_id: cell('run_id'),
        rater: cell('rater'),
        label: cell('label'),
        weight: cell('weight'),
        stratum: cell('stratum'),
      };
    }
  }
}

/** A sheet's rows, without titles, blank rows and notes that have neither rater nor label. */
export function readRows(path: string, faults: Faults): Promise<SheetRow[]> {
  return namingFile(path, async () => {
    const grids = await readGrids(path);
    if (grids.length === 0) {
      throw new InputError(`${path} has no header row with the columns run_id, rater and label.`);
    }
    return grids.flatMap((grid) => [...rowsOfGrid(grid, faults)]);
  });
}
