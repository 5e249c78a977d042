import { InputError } from '#libs/files';
import { ppiTuned, stratifiedProportion, sumOf } from '#libs/statistics';
import type { HumanLabels } from './human-labels.js';
import type { JudgeLabels } from './judge-output.js';
import { joinLabels, type LabeledRun, type LabeledSample } from './labeled-sample.js';
import { type Rubric, rubricName } from './rubric.js';
import { levelValue } from './scale.js';
import { warningsOf } from './warnings.js';

interface MeanEstimate {
  estimate: number | null;
  low: number | null;
  high: number | null;
  method: 'ppi' | 'stratified';
  /** How far prediction-powered inference leaned on the judge, from 0 to 1. */
  lambda: number | null;
  /** The labeled runs that count. */
  n: number;
}

export interface RubricEstimate extends MeanEstimate {
  rubric: string;
  /** The judge's raw mean over all judged runs. It is not an estimate. */
  judge_mean: number;
  judged: number;
  left_out: LabeledSample['leftOut'];
  warnings: string[];
}

/**
 * From the human labels alone. The scale is mapped onto 0 to 1, where no mean varies more than a
 * proportion does, so the limits of a proportion are safe for an ordinal scale too.
 */
function stratifiedMean(rubric: Rubric, strata: LabeledRun[][]): MeanEstimate {
  const valueOf = levelValue(rubric);
  const values = rubric.levels.map(valueOf);
  const bottom = Math.min(...values);
  const range = Math.max(...values) - bottom;
  const runs = strata.flat();
  // Weights may be only relative, so no stratum is taken to be fully labeled.
  const unit = runs.reduce((least, { weight }) => Math.min(least, weight), Infinity) / 2;

  const { estimate, low, high } = stratifiedProportion(
    strata.map((members) => ({
      population: sumOf(members, ({ weight }) => weight / unit),
      sampled: members.length,
      events: sumOf(members, ({ human }) => (valueOf(human) - bottom) / range),
    })),
  );
  const onScale = (share: number | null) => (share === null ? null : bottom + range * share);
  return {
    estimate: onScale(estimate),
    low: onScale(low),
    high: onScale(high),
    method: 'stratified',
    lambda: null,
    n: runs.length,
  };
}

function predictionPoweredMean(
  rubric: Rubric,
  { paired }: LabeledSample,
  judge: JudgeLabels,
): MeanEstimate {
  const valueOf = levelValue(rubric);
  const pairedIds = new Set(paired.map(({ runId }) => runId));
  const { estimate, low, high, lambda } = ppiTuned({
    labeled: paired.map((run) => ({ human: valueOf(run.human), judge: valueOf(run.judge) })),
    judgeUnlabeled: [...judge].flatMap(([runId, label]) =>
      label === null || pairedIds.has(runId) ? [] : [valueOf(label)],
    ),
  });

  // Human labels that are all alike give an interval of no width, which no sample can earn.
  return low === high
    ? stratifiedMean(rubric, [paired])
    : { estimate, low, high, method: 'ppi', lambda, n: paired.length };
}

/** The mean that people would give all runs, with its 95% interval. */
export function estimate(rubric: Rubric, human: HumanLabels, judge: JudgeLabels): RubricEstimate {
  if (rubric.scale === 'nominal') {
    throw new InputError(`${rubricName(rubric)} has a nominal scale, which has no mean.`);
  }

  const sample = joinLabels(human, judge);
  const judged = [...judge.values()].filter((label) => label !== null).map(levelValue(rubric));
  const warnings = warningsOf(sample, judge);
  if (judged.length < judge.size) {
    warnings.push(
      `${judge.size - judged.length} of the judge's ${judge.size} answers are invalid and left out.`,
    );
  }

  return {
    rubric: rubricName(rubric),
    ...(sample.weighted
      ? stratifiedMean(rubric, sample.strata)
      : predictionPoweredMean(rubric, sample, judge)),
    judge_mean: sumOf(judged, (value) => value) / judged.length,
    judged: judged.length,
    left_out: sample.leftOut,
    warnings,
  };
}
