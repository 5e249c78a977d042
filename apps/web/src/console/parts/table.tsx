import type { ReactNode } from 'react';
import { Button } from '../../ui/button.js';
import { formatCount } from '../../ui/format.js';

export const PAGE_ROWS = 50;

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  look?: 'number' | 'wide';
}

function shown(content: ReactNode): ReactNode {
  return typeof content === 'number' ? formatCount(content) : content;
}

interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  keyOf?: (row: Row) => string | number;
  empty?: string;
}

export function Table<Row>({ label, columns, rows, keyOf, empty = 'None.' }: TableProps<Row>) {
  if (rows.length === 0) {
    return <p className="muted">{empty}</p>;
  }
  return (
    <div className="table" role="group" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map(({ title, look }) => (
              <th key={title} scope="col" className={look}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={keyOf?.(row) ?? index}>
              {columns.map(({ title, cell, look }) => (
                <td key={title} className={look}>
                  {shown(cell(row))}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface PagerProps {
  page: number;
  hasMore: boolean;
  onPage: (page: number) => void;
}

export function Pager({ page, hasMore, onPage }: PagerProps) {
  return (
    (page > 0 || hasMore) && (
      <div className="cluster">
        <Button look="small" repeats disabled={page === 0} onPress={() => onPage(page - 1)}>
          Previous
        </Button>
        <span className="hint">Page {page + 1}</span>
        <Button look="small" repeats disabled={!hasMore} onPress={() => onPage(page + 1)}>
          Next
        </Button>
      </div>
    )
  );
}
