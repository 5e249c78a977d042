import { type CaseResult, checkCase, type Outcome } from './cases.js';
import { type Matrix, type Metrics, metricsOf } from './metrics.js';
import type { Scores } from './scores.js';
import { type Metric, METRICS, type Reading, type Suite } from './suite.js';
import { reaches } from './votes.js';

export interface Gate {
  metric: Metric;
  threshold: number;
  value: number | null;
  status: 'met' | 'missed' | 'undefined';
}

export interface CheckResult extends Record<Metric, number | null> {
  name: string | null;
  exit_code: 0 | 1 | 2;
  threshold: number;
  min_agreement: number | null;
  contradictions: { case_id: string; direction: 'passed_no' | 'failed_yes' }[];
  passed_no: number;
  failed_yes: number;
  bands: { case_id: string; score: number; side: 'above' | 'below' }[];
  unjudged: string[];
  straddling: string[];
  suspended: string[];
  /** Scored, but not in the suite. */
  unknown_cases: string[];
  counted: number;
  left_out: Record<'suspended' | 'unjudged' | 'calibration' | 'reviewed' | 'unlabeled', number>;
  /** The reading that the accuracy, precision, recall, matrix and gates follow. */
  pass_means: Reading;
  matrix: Matrix;
  gates: Gate[];
  readings: Record<Reading, Metrics>;
  cases: CaseResult[];
}

function isCounted({ outcome }: CaseResult): boolean {
  return outcome === 'right' || outcome === 'wrong';
}

function gatesOf({ gates }: Suite, metrics: Metrics): Gate[] {
  return METRICS.flatMap((metric): Gate[] => {
    const threshold = gates?.[metric] ?? null;
    const { value } = metrics[metric];
    if (threshold === null) {
      return [];
    }
    if (value === null) {
      return [{ metric, threshold, value, status: 'undefined' }];
    }
    return [{ metric, threshold, value, status: reaches(value, threshold) ? 'met' : 'missed' }];
  });
}

/** Each case that is not counted stands under exactly one cause. */
function leftOutOf(cases: CaseResult[]): CheckResult['left_out'] {
  const leftOut = { suspended: 0, unjudged: 0, calibration: 0, reviewed: 0, unlabeled: 0 };
  for (const { kind, outcome } of cases) {
    if (outcome === 'suspended') {
      leftOut.suspended += 1;
    } else if (kind !== 'labeled') {
      leftOut[kind] += 1;
    } else if (outcome === 'unjudged') {
      leftOut.unjudged += 1;
    }
  }
  return leftOut;
}

/** A gate on an undefined figure is never met. It is missed unless unjudged cases may be why. */
function exitCodeOf(result: Omit<CheckResult, 'exit_code'>): CheckResult['exit_code'] {
  const isMissed = ({ status }: Gate) =>
    status === 'missed' || (status === 'undefined' && result.left_out.unjudged === 0);

  if (result.contradictions.length > 0 || result.gates.some(isMissed)) {
    return 1;
  }
  return result.bands.length > 0 || result.unjudged.length > 0 ? 2 : 0;
}

function findingsOf(cases: CaseResult[]) {
  const idsWhere = (test: (entry: CaseResult) => boolean) =>
    cases.filter(test).map(({ case_id }) => case_id);
  const idsOf = (wanted: Outcome) => idsWhere(({ outcome }) => outcome === wanted);

  return {
    contradictions: cases.flatMap(({ case_id, outcome }) =>
      outcome === 'passed_no' || outcome === 'failed_yes' ? [{ case_id, direction: outcome }] : [],
    ),
    passed_no: idsOf('passed_no').length,
    failed_yes: idsOf('failed_yes').length,
    bands: cases.flatMap(({ case_id, score, outcome: side }) =>
      score !== null && (side === 'above' || side === 'below') ? [{ case_id, score, side }] : [],
    ),
    unjudged: idsOf('unjudged'),
    straddling: idsWhere(({ straddles, outcome }) => straddles && outcome !== 'suspended'),
    suspended: idsOf('suspended'),
  };
}

/** Runs the four checks on one run of the judge. */
export function check(suite: Suite, scores: Scores): CheckResult {
  const cases = suite.cases.map((entry) => checkCase(entry, scores.get(entry.id) ?? [], suite));
  const ids = new Set(suite.cases.map(({ id }) => id));
  const counted = cases.filter(isCounted);
  const readings = {
    good: metricsOf(counted, 'good'),
    agrees_with_label: metricsOf(counted, 'agrees_with_label'),
  };
  const metrics = readings[suite.pass_means];

  const result = {
    name: suite.name,
    threshold: suite.threshold,
    min_agreement: suite.min_agreement,
    ...findingsOf(cases),
    unknown_cases: [...scores.keys()].filter((id) => !ids.has(id)),
    accuracy: metrics.accuracy.value,
    precision: metrics.precision.value,
    recall: metrics.recall.value,
    counted: counted.length,
    left_out: leftOutOf(cases),
    pass_means: suite.pass_means,
    matrix: metrics.matrix,
    gates: gatesOf(suite, metrics),
    readings,
    cases,
  };
  return { exit_code: exitCodeOf(result), ...result };
}
