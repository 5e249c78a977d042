import { printable } from './output.js';

export type TableCell = string | number | null;

/** A column's heading, and what it shows of a row. */
export type Columns<Row> = Record<string, (row: Row) => TableCell>;

const NO_VALUE = '–';
const FIGURE = /^([+-]?[\d,.]+%?|–)$/;

function textOf(cell: TableCell): string {
  if (typeof cell === 'number') {
    return cell.toLocaleString('en', { maximumFractionDigits: 3 });
  }
  return cell === null ? NO_VALUE : printable(cell.replace(/\s+/g, ' '));
}

/** Columns of figures are set flush right. */
function aligned(heading: string, cells: string[]): string[] {
  const width = cells.reduce((widest, cell) => Math.max(widest, cell.length), heading.length);
  const holdsFigures = cells.every((cell) => FIGURE.test(cell));
  return [heading, ...cells].map((text) =>
    holdsFigures ? text.padStart(width) : text.padEnd(width),
  );
}

/** An aligned table in plain text, one line for each row. */
export function table<Row>(rows: readonly Row[], columns: Columns<Row>): string {
  const texts = Object.entries(columns).map(([heading, cellOf]) =>
    aligned(
      heading,
      rows.map((row) => textOf(cellOf(row))),
    ),
  );
  const lineAt = (line: number) => texts.map((column) => column[line]).join('  ');
  return Array.from({ length: rows.length + 1 }, (_, line) => lineAt(line).trimEnd()).join('\n');
}

/** A table under its title, or nothing if it has no rows. */
export function section<Row>(title: string, rows: readonly Row[], columns: Columns<Row>): string {
  return rows.length > 0 ? `${title}\n${table(rows, columns).replace(/^/gm, '  ')}` : '';
}

/** Joins the parts that are not empty, with a blank line between them. */
export function paragraphs(...parts: string[]): string {
  return parts.filter(Boolean).join('\n\n');
}
