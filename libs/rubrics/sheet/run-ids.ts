import { createHash } from 'node:crypto';
import { quote } from '#libs/files';

const MONTH = '(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*';
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const SHORT_INTEGER = /^(0|[1-9]\d{0,10})$/;
const ALIAS = /^blind-[0-9a-f]{16}$/;

/** What a spreadsheet takes for a number, a date, a time or a truth value. */
const CONVERTED = new RegExp(
  `^([\\d\\s.,:/%$()+-]+(e[+-]?\\d+)?|(\\d+[ /-]?)?${MONTH}[ /-]?\\d*|true|false)$`,
  'i',
);

/** What it leaves of them: a rounded number or a date. */
const CONVERSION = new RegExp(
  `^(\\d([.,]\\d+)?e\\+\\d+|\\d{15}0+|\\d+-${MONTH}(-\\d+)?|${MONTH}-\\d+|\\d+([/.]\\d+){2}|.*T00:00:00\\.000Z)$`,
  'i',
);

export function isAlteredBySpreadsheets(id: string): boolean {
  return CONVERTED.test(id) && !SHORT_INTEGER.test(id);
}

/** An apostrophe makes a cell text. Spreadsheets drop it or keep it, and both read back. */
export function unescapeCell(cell: string): string {
  return cell.replace(/^'/, '');
}

/** A name for a run that tells a rater nothing, and tells the reader the order of its outputs. */
export function aliasOf(runId: string, swapped: boolean): string {
  const digest = createHash('sha256').update(JSON.stringify([runId, swapped]));
  return `blind-${digest.digest('hex').slice(0, 16)}`;
}

/** A numeric id as a spreadsheet saves it: without spare zeros, and with only 15 of its digits. */
function asSaved(id: string): string {
  return /^[1-9]\d{15,}$/.test(id) ? id.slice(0, 15).padEnd(id.length, '0') : String(Number(id));
}

export interface RunMatch {
  runId: string;
  swapped: boolean;
}

/** Finds the judged run that a cell names, after whatever a spreadsheet did to it. */
export class RunIds {
  private readonly aliases = new Map<string, RunMatch>();
  private readonly bySavedForm = new Map<string, string[]>();
  private readonly hasAlterable: boolean;
  /** A sheet that still holds an id such as 007 has not had its ids turned into numbers. */
  private readonly keepsText: boolean;

  constructor(
    private readonly known: ReadonlySet<string>,
    cells: readonly string[],
  ) {
    const hasAliases = cells.some((cell) => ALIAS.test(cell));
    for (const runId of known) {
      if (NUMBER.test(runId)) {
        // Two are enough to show that a number is ambiguous.
        this.bySavedForm.set(asSaved(runId), [runId, ...this.spellingsOf(runId).slice(0, 1)]);
      }
      for (const swapped of hasAliases ? [false, true] : []) {
        this.aliases.set(aliasOf(runId, swapped), { runId, swapped });
      }
    }

    this.hasAlterable = [...known].some(isAlteredBySpreadsheets);
    this.keepsText = cells
      .map(unescapeCell)
      .some((id) => known.has(id) && NUMBER.test(id) && asSaved(id) !== id);
  }

  /** The run; null for an alias of no judged run; or why the cell cannot be trusted. */
  match(cell: string): RunMatch | null | string {
    if (ALIAS.test(cell) && !this.known.has(cell)) {
      return this.aliases.get(cell) ?? null;
    }

    const [runId, other] = this.candidates(cell);
    if (runId !== undefined && other !== undefined) {
      return `${quote(cell)} could be run ${quote(runId)} or ${quote(other)}; a spreadsheet may have changed it`;
    }
    if (runId === undefined && this.hasAlterable && CONVERSION.test(cell)) {
      return `${quote(cell)} is no judged run: a spreadsheet seems to have made a number or a date of the id. Restore it, in a column formatted as text`;
    }
    return { runId: runId ?? unescapeCell(cell), swapped: false };
  }

  private candidates(cell: string): string[] {
    const exact = [...new Set([cell, unescapeCell(cell)])].filter((id) => this.known.has(id));
    const number = cell.replace(/\.0+$/, '');
    if (!this.keepsText && NUMBER.test(number) && asSaved(number) === number) {
      const spellings = this.spellingsOf(number);
      // Past 15 digits the cell has lost some, so a lone run that fits it is only a guess.
      return number.length > 15 && spellings.length === 1 ? exact : spellings;
    }
    if (exact.length === 0 && /^(true|false)$/i.test(cell)) {
      return ['true', 'True', 'false', 'False'].filter(
        (id) => this.known.has(id) && id.toLowerCase() === cell.toLowerCase(),
      );
    }
    return exact;
  }

  private spellingsOf(number: string): string[] {
    return this.bySavedForm.get(asSaved(number)) ?? [];
  }
}
