import { open } from 'node:fs/promises';
import { CsvError, parse } from 'csv-parse/sync';
import { InputError, LimitError, readTextFile } from '#libs/files';
import { isHeader, soleMissingColumn } from './columns.js';
import type { Tab } from './workbook-worker.js';
import { readTabs } from './workbook.js';

const DELIMITERS = [',', ';', '\t', '|'];
const MAX_TITLE_ROWS = 100;
const MAX_WORKBOOK_BYTES = 16 * 1024 * 1024;
const ZIP_SIGNATURE = '504b0304';
const OLD_EXCEL_SIGNATURE = 'd0cf11e0';

/** One table of a file, as text, from its header on. */
export interface Grid {
  tab: string | null;
  /** The header's row, as a spreadsheet numbers it. */
  firstRow: number;
  rows: string[][];
}

function parseCsv(text: string, delimiter: string, firstRow: number): string[][] {
  try {
    return parse(text, {
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      trim: true,
    });
  } catch (error) {
    if (error instanceof CsvError) {
      // Guessing at a stray quote could swallow the rows after it.
      throw new InputError(
        `row ${firstRow + Number(error.records)} has a quotation mark out of place. ` +
          'Put the whole cell in quotation marks and double those inside it.',
      );
    }
    throw error;
  }
}

/** The header is the one line whose words are known, so it tells the delimiter. */
function gridsOfText(text: string): Grid[] {
  let firstRow = 1;
  for (const { 1: line = '', index } of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    const delimiter = DELIMITERS.find((candidate) => isHeader(line.split(candidate)));
    if (delimiter) {
      return [{ tab: null, firstRow, rows: parseCsv(text.slice(index), delimiter, firstRow) }];
    }
    firstRow += 1;
    if (firstRow > MAX_TITLE_ROWS) {
      break;
    }
  }
  return [];
}

/** A tab that is nearly a sheet would otherwise be passed over, with all its labels. */
function checkIsNoSheet({ name, rows }: Tab): void {
  const missing = rows.slice(0, MAX_TITLE_ROWS).map(soleMissingColumn).find(Boolean);
  if (missing) {
    throw new InputError(`tab "${name}" has no ${missing} column. Add it, or delete the tab.`);
  }
}

async function gridsOfWorkbook(path: string): Promise<Grid[]> {
  const tabs = await readTabs(path);

  return tabs.flatMap(({ name, rows }) => {
    const header = rows.findIndex(isHeader);
    const tab = tabs.length > 1 ? name : null;
    if (header === -1) {
      checkIsNoSheet({ name, rows });
      return [];
    }
    return [{ tab, firstRow: header + 1, rows: rows.slice(header) }];
  });
}

async function inspect(path: string): Promise<{ signature: string; sizeBytes: number }> {
  const file = await open(path);
  try {
    const stats = await file.stat();
    // A pipe can be read only once, so it is taken for text.
    const start = stats.isFile() ? (await file.read(Buffer.alloc(4), 0, 4, 0)).buffer : null;
    return { signature: start?.toString('hex') ?? '', sizeBytes: stats.size };
  } finally {
    await file.close();
  }
}

/** The tables that have a sheet's header: one in a CSV file, one for each such tab of a workbook. */
export async function readGrids(path: string): Promise<Grid[]> {
  const { signature, sizeBytes } = await inspect(path);
  if (signature === OLD_EXCEL_SIGNATURE) {
    throw new InputError('this is an old .xls or a locked workbook. Save it as .xlsx or CSV.');
  }
  if (signature !== ZIP_SIGNATURE) {
    return gridsOfText(await readTextFile(path));
  }
  if (sizeBytes > MAX_WORKBOOK_BYTES) {
    throw new LimitError(`${path} is larger than 16 MiB. Save it as CSV.`);
  }
  return gridsOfWorkbook(path);
}
