import { type Interval, wilsonInterval } from '#libs/statistics';
import type { CaseResult } from './cases.js';
import type { Metric, Reading } from './suite.js';

export interface Matrix {
  true_positive: number;
  false_negative: number;
  false_positive: number;
  true_negative: number;
}

export interface Share extends Interval {
  value: number | null;
  part: number;
  whole: number;
}

export type Metrics = Record<Metric, Share> & { matrix: Matrix };

function share(part: number, whole: number): Share {
  const value = whole > 0 ? part / whole : null;
  return { value, part, whole, ...wilsonInterval(value ?? 0, whole) };
}

/** The figures of the labeled cases that were judged, under one reading of a pass. */
export function metricsOf(counted: CaseResult[], reading: Reading): Metrics {
  const count = (label: CaseResult['label'], verdict: CaseResult['verdict']) =>
    counted.filter((entry) => entry.label === label && entry.verdict === verdict).length;
  const matrix = {
    true_positive: count('positive', 'pass'),
    false_negative: count('positive', 'fail'),
    false_positive: count('negative', reading === 'good' ? 'pass' : 'fail'),
    true_negative: count('negative', reading === 'good' ? 'fail' : 'pass'),
  };

  return {
    accuracy: share(matrix.true_positive + matrix.true_negative, counted.length),
    precision: share(matrix.true_positive, matrix.true_positive + matrix.false_positive),
    recall: share(matrix.true_positive, matrix.true_positive + matrix.false_negative),
    matrix,
  };
}
