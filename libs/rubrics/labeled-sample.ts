import { InputError, quote } from '#libs/files';
import { sumOf } from '#libs/statistics';
import type { HumanLabels, HumanRun, Rating } from './human-labels.js';
import type { JudgeLabels } from './judge-output.js';
import type { Level } from './rubric.js';

export interface LabeledRun {
  runId: string;
  /** By the rater's name. */
  ratings: Rating[];
  /** The first rater's label. */
  human: Level;
  judge: Level | null;
  weight: number;
}

export type PairedRun = LabeledRun & { judge: Level };

/** People's labels beside the judge's: what both the calibration and the estimate start from. */
export interface LabeledSample {
  weighted: boolean;
  /** The labeled runs, grouped by their chance of being sampled. */
  strata: LabeledRun[][];
  paired: PairedRun[];
  /** The share of the sheet's weight that lies in strata with at least one label. */
  coverage: number;
  unjudgedIds: string[];
  leftOut: {
    unlabeled_rows: number;
    duplicate_rows: number;
    invalid_judge_answers: number;
    unjudged_runs: number;
  };
}

const byName = new Intl.Collator('en').compare;

export function isPaired(run: LabeledRun): run is PairedRun {
  return run.judge !== null;
}

function groupIntoStrata(runs: HumanRun[], weighted: boolean): HumanRun[][] {
  const strata = new Map<string, HumanRun[]>();
  for (const run of runs) {
    const key = weighted ? `${run.weight} ${run.stratum}` : '';
    const members = strata.get(key) ?? [];
    members.push(run);
    strata.set(key, members);
  }
  return [...strata]
    .sort(([left], [right]) => (left < right ? -1 : 1))
    .map(([, members]) => members);
}

/** The labeled runs of a stratum take over the weight of those that nobody labeled. */
function labeledRuns(stratum: HumanRun[], judge: JudgeLabels, weighted: boolean): LabeledRun[] {
  const labeled = stratum.filter(({ ratings }) => ratings.length > 0);

  return labeled.flatMap((run) => {
    const ratings = run.ratings.toSorted((left, right) => byName(left.rater, right.rater));
    return ratings.slice(0, 1).map(({ label }) => ({
      runId: run.runId,
      ratings,
      human: label,
      judge: judge.get(run.runId) ?? null,
      weight: weighted ? run.weight * (stratum.length / labeled.length) : 1,
    }));
  });
}

export function joinLabels(human: HumanLabels, judge: JudgeLabels): LabeledSample {
  const runs = human.runs
    .filter(({ weight }) => weight > 0)
    .sort((left, right) => (left.runId < right.runId ? -1 : 1));
  const weighted = new Set(runs.map(({ weight }) => weight)).size > 1;
  const strata = groupIntoStrata(runs, weighted)
    .map((stratum) => labeledRuns(stratum, judge, weighted))
    .filter((stratum) => stratum.length > 0);

  const labeled = strata.flat();
  const paired = labeled.filter(isPaired);
  const unjudgedIds = labeled.map(({ runId }) => runId).filter((runId) => !judge.has(runId));
  const invalid = labeled.length - paired.length - unjudgedIds.length;
  if (paired.length === 0) {
    const example = unjudgedIds.length > 0 ? `, such as ${quote(unjudgedIds[0])}` : '';
    throw new InputError(
      `No run has both a human label and a valid judge label. The judge's label is missing or ` +
        `off the scale for ${invalid} of the labeled runs, and its file lacks ` +
        `${unjudgedIds.length + human.unknownAliases}${example}.`,
    );
  }

  const weightOf = ({ weight }: { weight: number }) => weight;
  return {
    weighted,
    strata,
    paired,
    coverage: weighted ? sumOf(labeled, weightOf) / sumOf(runs, weightOf) : 1,
    unjudgedIds,
    leftOut: {
      unlabeled_rows: human.unlabeledRows,
      duplicate_rows: human.duplicateRows,
      invalid_judge_answers: invalid,
      unjudged_runs: unjudgedIds.length + human.unknownAliases,
    },
  };
}
