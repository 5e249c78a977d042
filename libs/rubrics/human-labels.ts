import type { Level } from './rubric.js';

export interface Rating {
  rater: string;
  label: Level;
}

/** A sampled run. It has no ratings if nobody has labeled it yet. */
export interface HumanRun {
  runId: string;
  /** The same for every run of a proportional sample. */
  weight: number;
  stratum: string;
  ratings: Rating[];
}

/** What people said of a sample, wherever they said it, and what had to be left out. */
export interface HumanLabels {
  runs: HumanRun[];
  /** Labeled runs that cannot be identified, because the judge has no answer for them. */
  unknownAliases: number;
  unlabeledRows: number;
  duplicateRows: number;
}
