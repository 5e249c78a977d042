import { InputError, toCsv } from '#libs/files';
import { type Sampled, sampleItems } from '#libs/protocol';
import { foldName } from '../input/spellings.js';
import type { RubricItem } from '../items.js';
import { criteriaInWords, type Rubric } from '../rubric.js';
import { shareOut } from '../sample.js';
import { describeLevels, labelSwapper } from '../scale.js';
import { aliasOf, isAlteredBySpreadsheets } from './run-ids.js';

const MAX_EXCEL_CELL_CHARACTERS = 32_767;

export interface SheetPlan {
  size: number;
  seed: number;
  raters: string[];
  overlap: number;
}

export interface Sheet {
  csv: string;
  sampled: number;
  raters: { rater: string; rows: number }[];
  /** Whether aliases stand in for the run ids. */
  aliased: boolean;
  warnings: string[];
}

function revealsVariant({ run_id, variants }: RubricItem): boolean {
  const id = foldName(run_id);
  const words = id.split(/[^\p{L}\p{N}]+/u);
  return variants.map(foldName).some((name) => (name.length > 2 ? id : words).includes(name));
}

function idWriter(items: RubricItem[], aliased: boolean): (entry: Sampled<RubricItem>) => string {
  if (aliased) {
    return ({ item, swapped }) => aliasOf(item.run_id, swapped && item.outputs !== null);
  }

  // Beside an id such as 007, a plain 7 needs protection too.
  const hasAlterable = items.some(({ run_id }) => isAlteredBySpreadsheets(run_id));
  return ({ item: { run_id: id } }) =>
    hasAlterable && (isAlteredBySpreadsheets(id) || /^\d+$/.test(id)) ? `'${id}` : id;
}

function outputsOf({ item, swapped }: Sampled<RubricItem>): string[] {
  if (item.outputs) {
    return swapped ? item.outputs.toReversed() : item.outputs;
  }
  return [item.output ?? ''];
}

function instructionOf(rubric: Rubric): string {
  const criteria = criteriaInWords(rubric);
  const lookFor = criteria.length > 0 ? ` Criteria: ${criteria.join('; ')}.` : '';
  return `${rubric.question.trim()}${lookFor} Answer ${describeLevels(rubric)}.`;
}

function warningsOf(sample: Sampled<RubricItem>[]): string[] {
  const tooLong = sample.filter((entry) =>
    [entry.item.input ?? '', ...outputsOf(entry)].some(
      (text) => text.length > MAX_EXCEL_CELL_CHARACTERS,
    ),
  );
  return tooLong.length > 0
    ? [
        `${tooLong.length} of the runs hold more text than fits a cell in Excel (32,767 characters).`,
      ]
    : [];
}

function checkPlan({ size, overlap, raters }: SheetPlan): void {
  if (size < 1 || overlap < 0) {
    throw new InputError("The sample's size must be at least 1, and its overlap at least 0.");
  }
  if (raters.length === 0 || new Set(raters.map(foldName)).size < raters.length) {
    throw new InputError('Name at least one rater, and each rater once.');
  }
}

/** Draws a sample and lays it out for its raters, with nothing of variants, strata or the judge. */
export function makeSheet(rubric: Rubric, items: RubricItem[], plan: SheetPlan): Sheet {
  checkPlan(plan);
  const isSideBySide = items.some(({ outputs }) => outputs !== null);
  if (isSideBySide) {
    // A rubric whose labels cannot be swapped back is refused before anybody labels.
    labelSwapper(rubric);
  }

  const aliased =
    isSideBySide || items.some((item) => revealsVariant(item) || item.run_id.startsWith("'"));
  const idOf = idWriter(items, aliased);
  const hasInput = items.some(({ input }) => input !== null);
  const sample = sampleItems(items, plan);
  const shares = shareOut(sample, plan.raters, plan.overlap);
  const instruction = instructionOf(rubric);

  const shown = [
    ...(hasInput ? ['input'] : []),
    ...(isSideBySide ? ['first', 'second'] : ['output']),
  ];
  const rows = shares.flatMap(({ rater, items: entries }) =>
    entries.map((entry) => [
      ...[idOf(entry), rater, ''],
      ...(hasInput ? [entry.item.input] : []),
      ...outputsOf(entry),
      instruction,
    ]),
  );

  return {
    // Excel reads UTF-8 only after a byte order mark.
    csv: `\ufeff${toCsv([['run_id', 'rater', 'label', ...shown, 'question'], ...rows])}`,
    sampled: sample.length,
    raters: shares.map(({ rater, items: entries }) => ({ rater, rows: entries.length })),
    aliased,
    warnings: warningsOf(sample),
  };
}
