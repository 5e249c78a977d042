import { counted } from '#libs/wording';
import type { Matrix } from '../measures/matrix.js';

// A document as plain text and numbers, which each format escapes in its own way.

export type Tone = 'good' | 'warn' | 'bad' | 'muted';
export type Phrase = string | { text: string; tone: Tone };
/** A list is shown as lines, one under the other. */
export type Entry = Phrase | number | Phrase[];

export interface Table {
  kind: 'table';
  caption?: string;
  columns: { heading: string; numeric: boolean }[];
  rows: Entry[][];
}

export interface HeatMap {
  title: string;
  matrix: Matrix;
}

export interface Estimate {
  row: string;
  isHoldout: boolean;
  value: number | null;
  low: number | null;
  high: number | null;
}

export interface IntervalPanel {
  title: string;
  scale: 'share' | 'kappa' | 'difference';
  /** A value to mark with a line. */
  reference?: number;
  estimates: Estimate[];
}

export type Block =
  | { kind: 'heading'; level: 2 | 3; text: string }
  | { kind: 'text'; text: Phrase }
  | { kind: 'fold'; summary: string; blocks: Block[] }
  | { kind: 'heat_maps'; maps: HeatMap[] }
  | { kind: 'intervals'; panels: IntervalPanel[] }
  | Table;

export interface Outline {
  title: string;
  blocks: Block[];
}

/** Each heading with what stands under it. */
export type Columns<Row> = Record<string, (row: Row) => Entry>;

export const MAX_LISTED_ROWS = 200;

export function heading(text: string, level: 2 | 3 = 2): Block {
  return { kind: 'heading', level, text };
}

export function paragraph(text: string, tone?: Tone): Block {
  return { kind: 'text', text: tone ? { text, tone } : text };
}

export function muted(text: string): Phrase {
  return { text, tone: 'muted' };
}

export function fold(summary: string, blocks: Block[]): Block {
  return { kind: 'fold', summary, blocks };
}

export function textOf(phrase: Phrase): string {
  return typeof phrase === 'string' ? phrase : phrase.text;
}

export function linesOf(entry: Entry): Phrase[] {
  return typeof entry === 'number' ? [entry.toLocaleString('en')] : [entry].flat();
}

function isFigure(entry: Entry | undefined): boolean {
  return typeof entry === 'number' || (typeof entry === 'string' && /^[-+–\d.%]+$/.test(entry));
}

export function tableOf<Row>(rows: Row[], columns: Columns<Row>, caption?: string): Table {
  const entries = rows.map((row) => Object.values(columns).map((entryOf) => entryOf(row)));
  return {
    kind: 'table',
    caption,
    columns: Object.keys(columns).map((text, position) => ({
      heading: text,
      numeric: entries.every((row) => isFigure(row[position])),
    })),
    rows: entries,
  };
}

/** A list of conclusions, folded away. One that is empty or withheld leaves no trace. */
export function listOf<Row>(title: string, rows: Row[] | null, columns: Columns<Row>): Block[] {
  if (!rows?.length) {
    return [];
  }
  const caption =
    rows.length > MAX_LISTED_ROWS ? `The first ${MAX_LISTED_ROWS}; the JSON has all.` : undefined;
  const table = tableOf(rows.slice(0, MAX_LISTED_ROWS), columns, caption);
  return [fold(`${title}: ${counted(rows.length, 'conclusion')}`, [table])];
}

export function conclusionEntry(item: { conclusion_id: string; conclusion: string }): Entry {
  return [item.conclusion, muted(item.conclusion_id)];
}
