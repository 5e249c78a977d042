const PAGE_ROWS = 1000;

export interface Slice {
  offset: number;
  limit: number;
}

/** Reads a list page by page, to its end or until it has `limit` rows. */
export async function everyRow<Row>(
  readPage: (slice: Slice) => Promise<Row[]>,
  limit = Infinity,
): Promise<Row[]> {
  const pages: Row[][] = [];
  for (let offset = 0; offset < limit; offset += PAGE_ROWS) {
    const page = await readPage({ offset, limit: Math.min(PAGE_ROWS, limit - offset) });
    pages.push(page);
    if (page.length < PAGE_ROWS) {
      break;
    }
  }
  return pages.flat();
}
