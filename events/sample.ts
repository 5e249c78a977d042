import type { RuleSet } from './rule-set.js';

// A batch's two bulk streams hold no text of a conversation or a conclusion.
// The sample stream is a SampleHeader, then a SampledPair a line, in creation order.
// The population stream is a PopulationEntry a line.

/** One category of one judgment: a verdict, a status, a count or a yes or no. */
export type Value = string | number | boolean;

export const PARTITIONS = ['non_holdout', 'holdout'] as const;
export type Partition = (typeof PARTITIONS)[number];

export const TIERS = ['primary', 'coarse'] as const;
export type Tier = (typeof TIERS)[number];

/** What sampling and routing need to know of an eligible conclusion under one criterion. */
export interface Assessment {
  /** The judge's values: one, or one for each claim or comparison. */
  judged: Value[];
  tier?: Tier;
  /** The identities of the comparison conversations. */
  comparisons?: string[];
  /** Given where the data, and not the judge, says which stratum it is in. */
  stratum?: string;
}

/** One answer that a page offers, and the value that it is a vote for. */
export interface Choice {
  offered: string | number;
  value: string | number;
}

export interface Ineligible {
  ineligible: string;
}

interface ConclusionFacts {
  conclusion_id: string;
  /** The identity of the source conversation. */
  conversation: string;
  /** The digest of that identity and the conclusion's text. */
  content: string;
}

export interface PopulationEntry extends ConclusionFacts {
  criteria: Record<string, Assessment | Ineligible>;
}

export interface SampledPair extends ConclusionFacts, Assessment {
  criterion: string;
  stratum: string;
  partition: Partition;
  /** Given where it needs fewer responses than its batch names. */
  responses?: number;
  /** Given where the possible answers differ by batch, or by the order in which it is shown. */
  choices?: Choice[];
  /** Whether its two outputs are shown the other way round. */
  swapped?: boolean;
}

export interface RubricPlan {
  /** Its id and version, as `id@version`. */
  name: string;
  digest: string;
  /** Of what people are asked. A change to the judge alone leaves their labels good. */
  question_digest: string;
  /** How many runs get a second response. */
  overlap: number;
  choices: Choice[];
  /** What each answer means when the outputs are swapped. Null for runs with one output. */
  swapped_choices: Choice[] | null;
}

export interface SamplingPlan {
  seed: number;
  n: number;
  criteria: string[];
  rubric?: RubricPlan;
}

export interface SampledCell {
  criterion: string;
  stratum: string;
  partition: Partition;
  population: number;
  target: number;
  sampled: number;
  shortfall: number;
  tiers: Record<Tier, { eligible: number; selected: number }> | null;
}

export interface SamplingReport {
  cells: SampledCell[];
  ineligible: { criterion: string; reason: string; count: number }[];
  /** Conclusions that could not keep the partition an earlier batch gave them. */
  moved: { criterion: string; count: number }[];
}

export interface SampleHeader extends SamplingPlan, SamplingReport {
  /** The rules under which the judge's output was put into strata. */
  rules: RuleSet;
  /** The ids of the conversations that a pilot is limited to. */
  pilot: string[] | null;
  /** The pilots whose conversations were left out. */
  left_out: string[];
  guides: Record<string, string>;
  /** Short content digests of all conclusions in scope, by which a report sees an overlap. */
  scope: string[];
}

export interface Sample {
  header: SampleHeader;
  pairs: SampledPair[];
}

export function sampleLines({ header, pairs }: Sample): string[] {
  return [header, ...pairs].map((line) => JSON.stringify(line));
}
