import { type ComponentProps, useState } from 'react';
import { Pager, Table } from './table.js';

const ROWS = 15;

/** A table of rows that are all at hand, a few at a time. */
export function LongTable<Row>({ rows, ...rest }: ComponentProps<typeof Table<Row>>) {
  const [wanted, setWanted] = useState(0);
  const lastPage = Math.max(0, Math.ceil(rows.length / ROWS) - 1);
  const page = Math.min(wanted, lastPage);

  return (
    <>
      <Table rows={rows.slice(page * ROWS, (page + 1) * ROWS)} {...rest} />
      <Pager page={page} hasMore={page < lastPage} onPage={setWanted} />
    </>
  );
}
