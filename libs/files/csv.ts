import { stringify } from 'csv-stringify/sync';

export type CsvCell = string | number | boolean | null | undefined;

/** CSV rows in which no text can become a spreadsheet formula. */
export function toCsv(rows: CsvCell[][]): string {
  return stringify(rows, {
    escape_formulas: true,
    quoted_match: /[;\t\r]/,
    cast: { boolean: String },
  });
}
