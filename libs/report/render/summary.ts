import { counted } from '#libs/wording';
import { kappaSpan } from '../measures/kappa.js';
import type { RatesRow } from '../measures/rates.js';
import type { Report } from '../schema.js';
import type { JudgeVerdict } from '../verdicts.js';
import { textOf } from './blocks.js';
import {
  sourceWarnings,
  RATE_NAMES,
  rateLines,
  rowAt,
  sourcesInWords,
  STATUS_WORDS,
} from './overview.js';
import { criterionName, kappaInWords, partitionName, range } from './words.js';

function line(name: string, figures: string[], size: number): string {
  return `  ${name.padEnd(27)}${[...figures, `from ${counted(size, 'label')}`].join(', ')}`;
}

function rateLine(row: RatesRow, name: keyof typeof RATE_NAMES): string {
  return line(RATE_NAMES[name], rateLines(row[name]).map(textOf), row[name].n);
}

function holdoutLine({ kappa }: RatesRow): string {
  const figure = `${kappaInWords(kappa.value)} (${range(kappaSpan(kappa), kappaInWords)})`;
  return line('κ on the holdout', [kappa.value === null ? 'undefined' : figure], kappa.n);
}

function verdictLines(verdict: JudgeVerdict, { rates }: Report): string[] {
  const row = rowAt(rates, verdict);
  const holdout = rowAt(rates, { ...verdict, partition: 'holdout' });
  const status = textOf(STATUS_WORDS[verdict.status]).toLowerCase();
  const lines = [`${criterionName(verdict)}: ${status}`, `  ${verdict.reason}`];

  if (row?.kappa.n) {
    lines.push(
      rateLine(row, 'false_pass'),
      rateLine(row, 'false_fail'),
      rateLine(row, 'human_failure'),
    );
  }
  if (holdout?.kappa.n && holdout !== row) {
    lines.push(holdoutLine(holdout));
  }
  return lines;
}

/** The verdicts and headline rates, as plain text for a terminal. */
export function reportSummary(report: Report): string {
  const basis = partitionName(report.partition ?? 'non_holdout');
  return [
    ['Can this judge be believed?', sourcesInWords(report), ...sourceWarnings(report)],
    ...report.verdicts.map((verdict) => verdictLines(verdict, report)),
    [
      `Verdicts rest on the ${basis} labels. Rates are weighted, with 95% intervals.`,
      `The full report lists ${counted(report.disagreements.length, 'disagreement')}.`,
    ],
  ]
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
