import {
  cohenKappa,
  effectiveSize,
  kappaBootstrap,
  kappaDirichlet,
  type RatedPair,
  reachesKappaFloor,
  sumOf,
} from '#libs/statistics';
import type { HumanLabels } from './human-labels.js';
import { type JudgeLabels, judgeLabelsDigest } from './judge-output.js';
import { isPaired, joinLabels, type LabeledSample, type PairedRun } from './labeled-sample.js';
import { type RaterAgreement, raterAgreement } from './rater-agreement.js';
import { type Level, type Rubric, rubricDigest, rubricName } from './rubric.js';
import { kappaScale, levelValue } from './scale.js';
import { warningsOf } from './warnings.js';

export const CALIBRATION_STATUSES = ['usable', 'provisional', 'unusable'] as const;
export type CalibrationStatus = (typeof CALIBRATION_STATUSES)[number];

const MIN_RUNS_RESAMPLED_APART = 10;

export interface CurvePoint {
  label: Level;
  n: number;
  /** Null if the judge never gave this label, or the scale is nominal. */
  human_mean: number | null;
  /** How many of these runs people put at each level, in the scale's order. */
  human_counts: number[];
}

export interface Calibration extends RaterAgreement {
  rubric: string;
  digest: string;
  model: string;
  judge_labels_digest: string;
  status: CalibrationStatus;
  /** The status that the bootstrap's bound alone would give. */
  bootstrap_status: CalibrationStatus;
  kappa: number | null;
  low: number | null;
  high: number | null;
  reason: string | null;
  dirichlet: { low: number | null; high: number | null };
  n: number;
  n_eff: number;
  weighted: boolean;
  curve: CurvePoint[];
  left_out: LabeledSample['leftOut'];
  warnings: string[];
}

function statusOf(kappa: number | null, lowerBounds: (number | null)[]): CalibrationStatus {
  if (!reachesKappaFloor(kappa)) {
    return 'unusable';
  }
  return lowerBounds.every(reachesKappaFloor) ? 'usable' : 'provisional';
}

/** Small strata are resampled together: a run that is alone in its stratum would never vary. */
function pairsOf({ strata }: LabeledSample): RatedPair[] {
  return strata.flatMap((runs, index) => {
    const paired = runs.filter(isPaired);
    const stratum = paired.length >= MIN_RUNS_RESAMPLED_APART ? String(index) : 'small';
    return paired.map(({ judge, human, weight }) => ({ judge, human, weight, stratum }));
  });
}

function curveOf(rubric: Rubric, paired: PairedRun[]): CurvePoint[] {
  const valueOf = levelValue(rubric);

  return rubric.levels.map((label) => {
    const runs = paired.filter(({ judge }) => judge === label);
    const hasMean = runs.length > 0 && rubric.scale !== 'nominal';
    const total = sumOf(runs, ({ human, weight }) => weight * valueOf(human));
    return {
      label,
      n: runs.length,
      human_mean: hasMean ? total / sumOf(runs, ({ weight }) => weight) : null,
      human_counts: rubric.levels.map((level) =>
        sumOf(runs, ({ human }) => Number(human === level)),
      ),
    };
  });
}

/** Compares the judge with each run's first rater by name. */
export function calibrate(rubric: Rubric, human: HumanLabels, judge: JudgeLabels): Calibration {
  const sample = joinLabels(human, judge);
  const scale = kappaScale(rubric);
  const pairs = pairsOf(sample);
  const kappa = cohenKappa(pairs, scale).value;
  const bootstrap = kappaBootstrap(pairs, scale);
  const { low, high } = kappaDirichlet(pairs, scale);

  return {
    rubric: rubricName(rubric),
    digest: rubricDigest(rubric),
    model: rubric.judge.model,
    judge_labels_digest: judgeLabelsDigest(judge),
    status: statusOf(kappa, [bootstrap.low, low]),
    bootstrap_status: statusOf(kappa, [bootstrap.low]),
    kappa,
    ...bootstrap,
    dirichlet: { low, high },
    n: pairs.length,
    n_eff: effectiveSize(sample.paired),
    weighted: sample.weighted,
    ...raterAgreement(sample.strata.flat(), scale),
    curve: curveOf(rubric, sample.paired),
    left_out: sample.leftOut,
    warnings: warningsOf(sample, judge),
  };
}
