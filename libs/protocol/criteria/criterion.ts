import type { z } from 'zod';
import type { Assessment, Ineligible, RuleSet, SampledPair, Value } from '#events';
import type { Conclusion, Conversation } from '../material.js';
import type { Draw, DrawInput } from '../sampling/draw.js';

/** Groups 1 and 2 are blind. Group 3 reveals conversations. */
export type ServingGroup = 1 | 2 | 3;

export interface PageMaterial {
  conclusion: Conclusion;
  /** The claims or comparisons that the task covers. */
  keys: number[];
  /** The answer under adjudication. */
  response: unknown;
  /** One of the conversations that the page `reads`. */
  conversation(id: string): Conversation;
}

export interface Page<Answer = unknown> {
  kind: string;
  group: ServingGroup;
  /** The allow-list: all that a labeler is sent. */
  shown: z.ZodObject;
  answer: z.ZodType<Answer>;
  /** A page of the same conclusion that this one would give away, and so is served first. */
  after?: string;
  /** How many whole conversations a labeler reads for one answer. */
  conversationsRead?: number;
  /** The ids of the conversations that `show` needs. */
  reads?(conclusion: Conclusion, keys: number[]): string[];
  /** The identities of the conversations that serving it exposes. */
  exposes?(pair: SampledPair, keys: number[]): string[];
  show(material: PageMaterial): Record<string, unknown>;
}

/** A response whose value is known, with the adjudication that gave it, if any. */
export interface CountedResponse<Answer = unknown> {
  answer: Answer;
  value: Value | undefined;
}

/** One thing that labelers are asked of a pair, and that is resolved by mode. */
export interface Judgment<Answer = unknown, Verdict = unknown> {
  /** Its name among the agreement statistics. */
  name: string;
  /** Its name among an export's fields. */
  field: string;
  /** A diagnostic does not decide the verdict, and a tie in it keeps no pair unresolved. */
  diagnostic?: boolean;
  /** Whether it has a value for each claim or comparison, rather than one in all. */
  keyed?: boolean;
  page: Page<Answer>;
  /** The answer's values by key, or null when an adjudication must give the value. */
  values(answer: Answer, pair: SampledPair): Record<number, Value> | null;
  /** What is wrong with an answer that has the page's shape, for this pair. */
  faultOf?(answer: Answer, pair: SampledPair): string | null;
  adjudication?: {
    page: Page<Verdict>;
    value(verdict: Verdict): Value;
    /** Whether the verdict contradicts the premise of the response. */
    overrides?(verdict: Verdict): boolean;
  };
  /** Further fields, each given as the values from which its mode is taken. */
  derivedFields?(mode: Value, responses: CountedResponse<Answer>[]): Record<string, Value[]>;
}

/** What eligibility needs to know of a conversation. */
export type ConversationFacts = Pick<Conversation, 'identity' | 'dating'>;

interface Labeled {
  name: string;
  /** Exactly one is not a diagnostic. Different people answer the pages of different judgments. */
  judgments: Judgment[];
  /** Whether its results are reported by evidence tier. */
  tiered?: boolean;
  /** The roster that a batch needs for each of its responses, if not the usual two. */
  labelersPerResponse?: number;
}

/** One whose judge output is in the dataset. It is sampled by that, and has a pass condition. */
export interface Criterion extends Labeled {
  /** Each stratum's sampling target, in the order in which cells are listed. */
  targets(n: number): Record<string, number>;
  assess(
    conclusion: Conclusion,
    conversation: (id: string) => ConversationFacts,
  ): Assessment | Ineligible;
  stratum(judged: Value[], rules: RuleSet): string;
  /** The pass condition: the same for the judge's values and for the labelers' modes. */
  passes(values: Value[], rules: RuleSet): boolean;
}

/** One that collects labels with no judge value beside them, and so says how it is sampled. */
export interface UnjudgedCriterion extends Labeled {
  draw(input: DrawInput): Draw;
}

export type AnyCriterion = Criterion | UnjudgedCriterion;

export function isJudged(criterion: AnyCriterion): criterion is Criterion {
  return 'passes' in criterion;
}

export function isBlind(page: Page): boolean {
  return page.group < 3;
}
