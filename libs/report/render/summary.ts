import type { Rate } from '../measures/rates.js';
import type { Report } from '../schema.js';
import type { JudgeVerdict } from '../verdicts.js';
import { textOf } from './blocks.js';
import { partialWarnings, rateLines, rowAt, sourcesInWords, STATUS_WORDS } from './overview.js';
import { counted, criterionName, partitionName } from './words.js';

function rateLine(name: string, rate: Rate, holdout: Rate | undefined): string {
  const inWords = (each: Rate) => [...rateLines(each).map(textOf), `n = ${each.n}`].join(', ');
  return `  ${name.padEnd(30)}${inWords(rate)}${holdout ? `; holdout ${inWords(holdout)}` : ''}`;
}

function verdictLines(verdict: JudgeVerdict, { rates }: Report): string[] {
  const row = rowAt(rates, verdict);
  const holdout =
    verdict.partition === 'holdout'
      ? undefined
      : rowAt(rates, { ...verdict, partition: 'holdout' });
  const status = textOf(STATUS_WORDS[verdict.status]).toLowerCase();
  const lines = [`${criterionName(verdict)}: ${status}`, `  ${verdict.reason}`];

  if (row?.human_failure.n) {
    lines.push(
      rateLine('Of its passes, should fail', row.false_pass, holdout?.false_pass),
      rateLine('Of its failures, should pass', row.false_fail, holdout?.false_fail),
      rateLine('Of all conclusions, fail', row.human_failure, holdout?.human_failure),
    );
  }
  return lines;
}

/** The verdicts and headline rates, as plain text for a terminal. */
export function reportSummary(report: Report): string {
  const basis = partitionName(report.partition ?? 'non_holdout');
  return [
    ['Can this judge be believed?', sourcesInWords(report), ...partialWarnings(report)],
    ...report.verdicts.map((verdict) => verdictLines(verdict, report)),
    [
      `Verdicts rest on the ${basis} labels. Rates are weighted, with 95% intervals.`,
      `The full report lists ${counted(report.disagreements.length, 'disagreement')}.`,
    ],
  ]
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
