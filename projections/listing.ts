import type { Param, Queryable } from '#libs/database';
import { storable } from './keys.js';

export interface Paging {
  limit: number;
  offset: number;
}

interface Listing {
  select: string;
  /** Each condition has `?` for its value, and holds only if it is given one. */
  where: Record<string, string | number | boolean | undefined>;
  order: string;
}

export function selectPage<Row>(
  database: Queryable,
  { select, where, order }: Listing,
  { limit, offset }: Paging,
): Promise<Row[]> {
  const params: Param[] = [limit, offset];
  const conditions: string[] = [];

  for (const [condition, value] of Object.entries(where)) {
    if (value !== undefined) {
      params.push(typeof value === 'string' ? storable(value) : value);
      conditions.push(condition.replace('?', () => `$${params.length}`));
    }
  }

  const sql = `${select} where ${conditions.join(' and ')} order by ${order} limit $1 offset $2`;
  return database.query(sql, params);
}
