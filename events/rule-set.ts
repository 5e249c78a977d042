/** The pass conditions and thresholds under which answers become verdicts. */
export interface RuleSet {
  /** The version of the code that resolves answers. */
  version: number;
  decontextuality_passing_verdicts: string[];
  temporal_passing_statuses: string[];
  atomicity_passing_counts: number[];
  entailment_passing_statuses: string[];
  triviality_max_derivable: number;
  agreement_threshold: number;
}
