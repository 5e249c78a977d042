import { readFile } from 'node:fs/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { type CellValue, readXlsx, type Sheet } from 'hucre/xlsx';

/** As much text as a CSV sheet may hold. A workbook keeps a repeated text only once. */
const MAX_CHARACTERS = 64 * 1024 * 1024;

export interface Tab {
  name: string;
  rows: string[][];
}

export type FromWorker = Tab[] | { unreadable: string } | 'too_large';

/** An error such as #N/A stays the text that a CSV file would hold. */
function textOfCell(cell: CellValue): string {
  return cell instanceof Date ? (cell.toJSON() ?? '') : String(cell ?? '').trim();
}

/** Scripts write such formulas. Taken for empty cells, they would change the figures unseen. */
function hasUncalculatedFormula({ cells }: Sheet): boolean {
  return [...(cells?.values() ?? [])].some(
    ({ formula, value }) => formula !== undefined && value === null,
  );
}

function tabsOf(sheets: Sheet[]): FromWorker {
  const uncalculated = sheets.find(hasUncalculatedFormula);
  if (uncalculated) {
    return { unreadable: `tab "${uncalculated.name}" has formulas that were never calculated` };
  }

  let characters = 0;
  const measured = (cell: CellValue) => {
    const text = textOfCell(cell);
    characters += text.length + 1;
    return text;
  };
  const tabs = sheets.map(({ name, rows }) => ({
    name,
    rows: rows.map((cells) => cells.map(measured)),
  }));
  return characters > MAX_CHARACTERS ? 'too_large' : tabs;
}

/** The library's errors differ only in their words. */
function failureOf({ message }: Error): FromWorker {
  const chartTab = /missing worksheet file for sheet (".*")/.exec(message)?.[1];
  if (chartTab) {
    return { unreadable: `tab ${chartTab} has no cells; a tab of only a chart must be deleted` };
  }
  return /\blimit\b/.test(message) ? 'too_large' : { unreadable: message };
}

const bytes = await readFile(workerData as string);
parentPort?.postMessage(await readXlsx(bytes).then(({ sheets }) => tabsOf(sheets), failureOf));
