import { dropRightWhile } from 'es-toolkit/array';
import { MAX_ROWS } from '../page.js';

export const isBlank = (text: string): boolean => text.trim() === '';

/** The rows that were entered, and an empty one to go on in: a list needs no button to grow. */
export function withSpareRow<Row>(rows: Row[], spare: Row, isEmpty: (row: Row) => boolean): Row[] {
  return [...dropRightWhile(rows, isEmpty), spare].slice(0, MAX_ROWS);
}
