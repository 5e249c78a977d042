/** Where a rubric's calibration stood. */
export const RUBRIC_STATUSES = [
  'usable',
  'provisional',
  'unusable',
  'stale',
  'uncalibrated',
] as const;

/** One rubric version's judge, as it was when its labels were stored. */
export interface Scoring {
  /** The digest of the rubric's digest and the labels, by which the same file is known again. */
  scoring: string;
  rubric: string;
  version: string;
  digest: string;
  model: string;
  status: (typeof RUBRIC_STATUSES)[number];
  scale: 'binary' | 'ordinal' | 'nominal';
  levels: (string | number)[];
}

/** A line of a stream of judge labels. A rationale's text is never stored. */
export interface JudgeLabel {
  run_id: string;
  /** Null for an answer that was not on the scale. */
  label: string | number | null;
  /** Null if nobody said. */
  tainted: boolean | null;
  rationale_digest: string | null;
}
