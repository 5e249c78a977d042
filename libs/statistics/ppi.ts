import { type Interval, noInterval, Z_95 } from './figures.js';
import { clamp, mean, sumOf, sumOfSquaredDeviations } from './moments.js';

/** A simple random sample with both labels, and the judge's labels of the other items. */
export interface PpiSample {
  labeled: readonly { human: number; judge: number }[];
  judgeUnlabeled: readonly number[];
}

export interface PpiMean extends Interval {
  estimate: number | null;
  /** How far the judge is leaned on, from 0 (the human labels alone) to 1. */
  lambda: number | null;
}

function undefinedMean(reason: string): PpiMean {
  return { estimate: null, ...noInterval(reason), lambda: null };
}

function varianceOfMean(values: readonly number[]): number {
  return sumOfSquaredDeviations(values) / values.length ** 2;
}

function meanAt(lambda: number, { labeled, judgeUnlabeled }: PpiSample): PpiMean {
  if (labeled.length === 0) {
    return undefinedMean('no item has a human label');
  }
  if (lambda > 0 && judgeUnlabeled.length === 0) {
    return undefinedMean('the judge labeled no further items');
  }

  const corrections = labeled.map(({ human, judge }) => human - lambda * judge);
  const predictions = lambda > 0 ? judgeUnlabeled : [0];
  const estimate = lambda * mean(predictions) + mean(corrections);
  const margin =
    Z_95 * Math.sqrt(lambda ** 2 * varianceOfMean(predictions) + varianceOfMean(corrections));
  return { estimate, low: estimate - margin, high: estimate + margin, reason: null, lambda };
}

function tunedLambda({ labeled, judgeUnlabeled }: PpiSample): number {
  if (labeled.length === 0 || judgeUnlabeled.length === 0) {
    return 0;
  }

  const judgeLabeled = labeled.map(({ judge }) => judge);
  const pooled = judgeLabeled.concat(judgeUnlabeled);
  const pooledVariance = sumOfSquaredDeviations(pooled) / (pooled.length - 1);
  if (pooledVariance === 0) {
    return 0;
  }

  const humanMean = mean(labeled.map(({ human }) => human));
  const judgeMean = mean(judgeLabeled);
  const covariance =
    sumOf(labeled, ({ human, judge }) => (human - humanMean) * (judge - judgeMean)) /
    labeled.length;
  return clamp(covariance / ((1 + labeled.length / judgeUnlabeled.length) * pooledVariance), 0, 1);
}

/** The classical prediction-powered mean. Neither it nor its limits are clipped to the scale. */
export function ppiClassical(sample: PpiSample): PpiMean {
  return meanAt(1, sample);
}

/** The power-tuned mean (PPI++), which leans on the judge only as far as that helps. */
export function ppiTuned(sample: PpiSample): PpiMean {
  return meanAt(tunedLambda(sample), sample);
}
