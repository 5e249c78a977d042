import { type Content, type Html, html } from './template.js';

export interface Column<Row> {
  heading: Content;
  cell: (row: Row) => Content;
  /** Aligns the column to the right. */
  numeric?: boolean;
}

export function table<Row>(
  columns: readonly Column<Row>[],
  rows: readonly Row[],
  caption?: Content,
): Html {
  const kindOf = (column: Column<Row>) => (column.numeric ? 'number' : 'text');
  const headings = columns.map(
    (column) => html`<th scope="col" class="${kindOf(column)}">${column.heading}</th>`,
  );
  const cellsOf = (row: Row) =>
    columns.map((column) => html`<td class="${kindOf(column)}">${column.cell(row)}</td>`);

  return html`<div class="scroll">
    <table>
      ${
        caption
          ? html`<caption>
              ${caption}
            </caption>`
          : null
      }
      <thead>
        <tr>
          ${headings}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          (row) =>
            html`<tr>
              ${cellsOf(row)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
}
