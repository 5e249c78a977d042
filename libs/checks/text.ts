import { type CaseResult, OUTCOMES } from './cases.js';
import type { CheckResult } from './check.js';
import type { ComparedResult, Comparison } from './compare.js';
import { sectionsOf } from './sections.js';
import { METRICS } from './suite.js';
import * as words from './wording.js';

/** An id with a line break must not pass for a line of the report. */
const nameOf = (id: string) => (/[\n\t]/.test(id) ? JSON.stringify(id) : id);

function section(heading: string, lines: string[]): string {
  return [heading, ...lines.map((line) => `  ${line}`)].join('\n');
}

function faultyLines(cases: CaseResult[]): string[] {
  return cases
    .filter(({ outcome }) => OUTCOMES[outcome] === 'faulty' && outcome !== 'unjudged')
    .map((entry) => {
      const expected = entry.label ?? words.describeBand(entry);
      const finding = `${words.OUTCOME_WORDS[entry.outcome]}${expected && ` (${expected})`}`;
      return `${nameOf(entry.case_id)}: scored ${words.figure(entry.score)}, ${finding}`;
    });
}

function metricLines(result: CheckResult): string[] {
  const { matrix, readings } = result;
  const other = words.otherReading(result);
  const figures = METRICS.map((metric) => {
    const share = readings[result.pass_means][metric];
    const gate = words.gateOf(result, metric);
    return [
      `${metric.padEnd(9)} ${words.describeShare(share)}`,
      share.value !== null && `95% interval ${words.describeInterval(share)}`,
      gate && `gate ${words.describeGate(gate)}`,
    ]
      .filter(Boolean)
      .join('; ');
  });
  const otherFigures = METRICS.map(
    (metric) => `${metric} ${words.figure(readings[other][metric].value)}`,
  );

  return [
    words.describeDenominator(result),
    ...figures,
    `True positives ${matrix.true_positive}, false negatives ${matrix.false_negative}, ` +
      `false positives ${matrix.false_positive}, true negatives ${matrix.true_negative}.`,
    `If instead ${words.READING_WORDS[other]}: ${otherFigures.join(', ')}.`,
  ];
}

function comparisonSection(comparison: Comparison): string {
  return section('Against the earlier run', [
    ...words
      .headlineRows(comparison)
      .map(([name, before, after]) => `${name}: ${before} → ${after}`),
    words.describeTest(comparison),
    ...comparison.changes.map(
      ({ case_id, change, before, after }) =>
        `${change} ${nameOf(case_id)}: ${words.OUTCOME_WORDS[before]} → ${words.OUTCOME_WORDS[after]}`,
    ),
  ]);
}

export function checkToText(result: ComparedResult): string {
  const { reviewed, calibration, labeled, unsteady, suspended } = sectionsOf(result);

  return [
    `${words.describeVerdict(result)}\n${words.describeSettings(result)}`,
    section(words.QUESTIONS.reviewed, [
      words.describeContradictions(result, reviewed),
      ...faultyLines(reviewed),
    ]),
    section(words.QUESTIONS.calibration, [
      words.describeBands(result, calibration),
      ...faultyLines(calibration),
    ]),
    section(words.QUESTIONS.labeled, [...metricLines(result), ...faultyLines(labeled)]),
    section(words.QUESTIONS.repeated, [
      words.describeRepetition(result),
      ...unsteady.map(
        (entry) =>
          `${nameOf(entry.case_id)}: ${words.describeAgreement(entry)} (${words.describeVotes(entry)})`,
      ),
    ]),
    suspended.length > 0 &&
      section(
        'Suspended',
        suspended.map(
          (entry) => `${nameOf(entry.case_id)}: ${entry.suspended_reason ?? 'no reason given'}`,
        ),
      ),
    result.unknown_cases.length > 0 &&
      section('Scored, but not in the suite', result.unknown_cases.map(nameOf)),
    result.comparison && comparisonSection(result.comparison),
  ]
    .filter(Boolean)
    .join('\n\n');
}
