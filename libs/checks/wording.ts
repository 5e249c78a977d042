import { counted, percent } from '#libs/wording';
import type { CaseResult, Outcome } from './cases.js';
import type { CheckResult, Gate } from './check.js';
import type { Comparison, Headline } from './compare.js';
import type { Share } from './metrics.js';
import type { Metric, Reading } from './suite.js';

export const OUTCOME_WORDS: Record<Outcome, string> = {
  right: 'agrees with its label',
  wrong: 'disagrees with its label',
  agreed: 'agrees with the person',
  passed_no: 'passed where the person said no (lenient)',
  failed_yes: 'failed where the person said yes (strict)',
  inside: 'inside its band',
  above: 'above its band',
  below: 'below its band',
  unjudged: 'unjudged',
  pass: 'passed',
  fail: 'failed',
  suspended: 'suspended',
};

export const READING_WORDS: Record<Reading, string> = {
  good: 'a pass means "a good answer"',
  agrees_with_label: 'a pass means "agrees with the label"',
};

export const QUESTIONS = {
  reviewed: 'Does the judge agree with a person?',
  calibration: 'Does the judge use the scale?',
  labeled: 'Does the judge agree with the labels?',
  repeated: 'Does the judge agree with itself?',
};

const HEADLINE_WORDS: [keyof Headline, string][] = [
  ['passed_no', 'Lenient contradictions'],
  ['failed_yes', 'Strict contradictions'],
  ['bands_left', 'Bands left'],
  ['unjudged', 'Unjudged cases'],
  ['counted', 'Labeled cases counted'],
  ['accuracy', 'Accuracy'],
  ['precision', 'Precision'],
  ['recall', 'Recall'],
];

export function figure(value: number | null): string {
  return value === null ? 'undefined' : String(Number(value.toFixed(4)));
}

export function otherReading({ pass_means }: CheckResult): Reading {
  return pass_means === 'good' ? 'agrees_with_label' : 'good';
}

export function describeVerdict(result: CheckResult): string {
  const gates = (wanted: Gate['status']) => result.gates.filter(({ status }) => status === wanted);
  const findings: [unknown[], string][] = [
    [result.contradictions, 'contradiction'],
    [gates('missed'), 'missed gate'],
    [gates('undefined'), 'undefined gated figure'],
    [result.bands, 'lost band'],
    [result.unjudged, 'unjudged case'],
  ];
  const found = findings
    .filter(([list]) => list.length > 0)
    .map(([list, noun]) => counted(list.length, noun));

  const verdict = ['Passed', 'Failed', 'Inconclusive'][result.exit_code] ?? '';
  return `${verdict}: ${found.join(', ') || 'nothing was found'}.`;
}

function describeFloor(share: number | null): string {
  if (share === null) {
    return 'most';
  }
  return share === 1 ? 'all' : `at least ${percent(share)}`;
}

export function describeSettings({ cases, threshold, min_agreement }: CheckResult): string {
  const floor = describeFloor(min_agreement);
  return `${counted(cases.length, 'case')}. A vote passes at ${figure(threshold)} or above, and ${floor} of a case's votes must agree.`;
}

export function describeVotes({ scores }: CaseResult): string {
  return scores.map((score) => (score === null ? 'none' : figure(score))).join(', ') || 'none';
}

export function describeBand({ band }: CaseResult): string {
  return band?.map(figure).join(' to ') ?? '';
}

export function describeAgreement(entry: CaseResult): string {
  return entry.unjudged_reason === null
    ? `its votes straddle the threshold; most say ${entry.verdict}`
    : `unjudged, as ${entry.unjudged_reason}`;
}

export function describeShare({ value, part, whole }: Share): string {
  return value === null ? 'undefined (0/0)' : `${figure(value)} (${part}/${whole})`;
}

export function describeInterval({ low, high }: Share): string {
  return low === null || high === null ? '' : `${low.toFixed(2)} to ${high.toFixed(2)}`;
}

export function gateOf({ gates }: CheckResult, metric: Metric): Gate | undefined {
  return gates.find((gate) => gate.metric === metric);
}

export function describeGate({ threshold, status }: Gate): string {
  return `${figure(threshold)}, ${status === 'undefined' ? 'cannot be met' : status}`;
}

export function describeDenominator(result: CheckResult): string {
  const leftOut = Object.entries(result.left_out)
    .filter(([, count]) => count > 0)
    .map(([cause, count]) => `${count} ${cause}`);
  return `${counted(result.counted, 'case')} counted; left out: ${leftOut.join(', ') || 'none'}.`;
}

export function describeContradictions(result: CheckResult, reviewed: CaseResult[]): string {
  return `${counted(reviewed.length, 'reviewed answer')}; contradictions: ${result.passed_no} lenient, ${result.failed_yes} strict.`;
}

export function describeBands({ bands }: CheckResult, calibration: CaseResult[]): string {
  return `${counted(calibration.length, 'calibration case')}; outside the band: ${bands.length}.`;
}

export function describeRepetition({ cases, unjudged, straddling }: CheckResult): string {
  const repeated = cases.filter(
    ({ scores, outcome }) => scores.length > 1 && outcome !== 'suspended',
  );
  return `${counted(repeated.length, 'case')} asked more than once; straddling the threshold: ${straddling.length}; unjudged: ${unjudged.length}.`;
}

export function headlineRows({ before, after }: Comparison): [string, string, string][] {
  return HEADLINE_WORDS.map(([key, words]) => [words, figure(before[key]), figure(after[key])]);
}

export function describeTest({ mcnemar }: Comparison): string {
  const { only_after_right: fixed, only_before_right: broken, p: pValue } = mcnemar;
  return `Of the labeled cases that both runs judged, ${fixed} became right and ${broken} became wrong (exact McNemar p = ${Number(pValue.toPrecision(3))}).`;
}
