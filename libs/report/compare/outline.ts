import { sumOf } from '#libs/statistics';
import {
  type Block,
  heading,
  listOf,
  muted,
  type Outline,
  paragraph,
  type Phrase,
  tableOf,
  textOf,
} from '../render/blocks.js';
import { holdoutNote, PLACE_COLUMN } from '../render/detail.js';
import { outlineHtml } from '../render/formats.js';
import { toMarkdown } from '../render/markdown.js';
import { estimatesOf, RATE_NAMES, sourcesInWords, sourceWarnings } from '../render/overview.js';
import { DISAGREEMENT_COLUMNS } from '../render/votes.js';
import {
  criterionName,
  decimal,
  kappaInWords,
  percent,
  placeName,
  points,
  range,
  rateInWords,
} from '../render/words.js';
import { LEFT_OUT_REASONS, type LeftOutReason } from './rescore.js';
import type { Change, Comparison, ComparisonRow, Score } from './schema.js';

const TITLE = 'Is the new judge run better?';
const MAX_SUMMARY_CHANGES = 10;
const METHOD =
  'A winner is named only if the 95% interval of the weighted difference in accuracy leaves out 0. ' +
  "McNemar's p ignores the weights.";

const LEFT_OUT_WORDS: Record<LeftOutReason, string> = {
  missing: 'whose id is not in the run',
  changed: 'whose text, conversation or citations changed',
  not_judged: 'without complete judge output',
  other_comparisons: 'judged on other comparison conversations',
};

export function leftOutInWords(rows: ComparisonRow[]): string {
  return LEFT_OUT_REASONS.flatMap((reason) => {
    const total = sumOf(rows, ({ left_out }) => left_out[reason]);
    return total > 0 ? `${total} ${LEFT_OUT_WORDS[reason]}` : [];
  }).join(', ');
}

function hasChanges({ fixed, broken }: ComparisonRow): boolean {
  return fixed + broken > 0;
}

function winnerInWords(row: ComparisonRow): Phrase {
  const { winner } = row;
  if (winner === null) {
    return hasChanges(row) ? 'No clear difference' : 'No verdict changed';
  }
  return winner === 'second' ? { text: 'Better', tone: 'good' } : { text: 'Worse', tone: 'bad' };
}

function differenceInWords({ difference }: ComparisonRow): string {
  return `${points(difference.value)} points (${range(difference, points)})`;
}

function coverageInWords({ covered_share: share }: ComparisonRow): string[] {
  return share !== null && share < 1 ? [`covers ${percent(share)} of the conclusions`] : [];
}

function pValue({ mcnemar_p: value }: ComparisonRow): string {
  return value !== null && value < 0.001 ? '< 0.001' : decimal(value, 3);
}

function warningsOf(comparison: Comparison): string[] {
  const leftOut = leftOutInWords(comparison.results);
  return [...sourceWarnings(comparison), ...(leftOut ? [`Labels left out: ${leftOut}.`] : [])];
}

function comparedRows({ results }: Comparison): ComparisonRow[] {
  return results.filter(({ compared }) => compared > 0);
}

function scoresTable(rows: ComparisonRow[]): Block {
  const both = (inWords: (score: Score) => string) => (row: ComparisonRow) => [
    muted(`old ${inWords(row.first)}`),
    `new ${inWords(row.second)}`,
  ];
  return tableOf<ComparisonRow>(rows, {
    ...PLACE_COLUMN,
    Accuracy: both(({ accuracy }) => percent(accuracy)),
    [RATE_NAMES.false_pass]: both((score) => rateInWords(score.false_pass)),
    [RATE_NAMES.false_fail]: both((score) => rateInWords(score.false_fail)),
    'Weighted κ': both(({ kappa }) => kappaInWords(kappa.value)),
  });
}

function comparisonOutline(comparison: Comparison): Outline {
  const rows = comparedRows(comparison);
  const estimates = estimatesOf(rows, ({ difference }) => difference);
  const columns = { Criterion: criterionName, ...DISAGREEMENT_COLUMNS };
  const title = 'Change in accuracy, in points';

  const blocks: Block[] = [
    paragraph(sourcesInWords(comparison), 'muted'),
    ...warningsOf(comparison).map((warning) => paragraph(warning, 'warn')),
    tableOf<ComparisonRow>(rows, {
      ...PLACE_COLUMN,
      'The new run': (row) => [winnerInWords(row), ...coverageInWords(row).map(muted)],
      'Change in accuracy': differenceInWords,
      Labels: ({ compared }) => compared,
      Fixed: ({ fixed }) => fixed,
      Broken: ({ broken }) => broken,
      'McNemar p': pValue,
    }),
    paragraph(METHOD, 'muted'),
    { kind: 'intervals', panels: [{ title, scale: 'difference', reference: 0, estimates }] },
    heading('Both runs on the same labels'),
    scoresTable(rows),
    heading('What changed'),
    { kind: 'text', text: holdoutNote([...comparison.broken, ...comparison.fixed]) },
    ...listOf<Change>('Broken', comparison.broken, columns),
    ...listOf<Change>('Fixed', comparison.fixed, columns),
  ];
  return { title: TITLE, blocks };
}

export function comparisonHtml(comparison: Comparison): Promise<string> {
  return outlineHtml(comparisonOutline(comparison));
}

export function comparisonMarkdown(comparison: Comparison): string {
  return toMarkdown(comparisonOutline(comparison));
}

function resultLines(row: ComparisonRow): string[] {
  const facts = [
    `accuracy ${percent(row.first.accuracy)} → ${percent(row.second.accuracy)}`,
    `fixed ${row.fixed} and broke ${row.broken} of ${row.compared}`,
    `McNemar p ${pValue(row)}`,
    ...coverageInWords(row),
  ];
  const winner = textOf(winnerInWords(row)).toLowerCase();
  return [`${placeName(row)}: ${winner}, ${differenceInWords(row)}`, `  ${facts.join(', ')}`];
}

/** A revision usually touches one criterion, and the others would bury it. */
function resultsLines(rows: ComparisonRow[]): string[] {
  const changed = new Set(rows.filter(hasChanges).map(({ criterion }) => criterion));
  const same = new Set(rows.map(({ criterion }) => criterion).filter((name) => !changed.has(name)));
  return [
    ...rows.filter(({ criterion }) => changed.has(criterion)).flatMap(resultLines),
    ...(same.size > 0
      ? [`No verdict changed on the compared labels: ${[...same].join(', ')}.`]
      : []),
  ];
}

function changeLines(title: string, changes: Change[]): string[] {
  const lines = changes
    .slice(0, MAX_SUMMARY_CHANGES)
    .map(
      (each) => `${each.conclusion_id} (${each.criterion}, now ${each.judge}): ${each.conclusion}`,
    )
    .map((line) => `  ${line.replace(/\s+/g, ' ')}`);
  const more = changes.length - lines.length;
  return [`${title}: ${changes.length}`, ...lines, ...(more > 0 ? [`  and ${more} more`] : [])];
}

export function comparisonSummary(comparison: Comparison): string {
  return [
    [TITLE, sourcesInWords(comparison), ...warningsOf(comparison)],
    resultsLines(comparedRows(comparison)),
    changeLines('Broken', comparison.broken),
    changeLines('Fixed', comparison.fixed),
    [METHOD, textOf(holdoutNote([...comparison.broken, ...comparison.fixed]))],
  ]
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
