import { isDeepStrictEqual } from 'node:util';
import type { RuleSet } from '#events';
import type { JudgedConclusion, JudgeRun } from '#libs/dataset';
import {
  type Conclusion,
  type ConversationFacts,
  CRITERIA,
  foldText,
  type JudgeOutput,
  required,
  verdictOn,
} from '#libs/protocol';
import { judgeClaims } from '../diagnostics/entailment.js';
import type { WeighedLabel } from '../evidence/merge.js';

export const LEFT_OUT_REASONS = ['missing', 'changed', 'not_judged', 'other_comparisons'] as const;
export type LeftOutReason = (typeof LEFT_OUT_REASONS)[number];

// No conversation of a dataset has an empty id.
const SOURCE = '';

/** Their labelers were shown the cited messages, or the times of those. */
const RESTING_ON_CITATIONS = new Set(['entailment', 'temporal']);

function sameClaims(first: string[], second: string[]): boolean {
  return (
    first.length === second.length &&
    first.every((claim, key) => foldText(claim) === foldText(second[key] ?? ''))
  );
}

/** Puts a second judge run's output in place of the first's, where the human verdict carries over. */
export class Rescorer {
  private readonly conclusions: Map<string, JudgedConclusion>;
  private readonly identities: Map<string, string>;

  constructor(
    run: JudgeRun,
    private readonly rules: RuleSet,
  ) {
    this.conclusions = new Map(run.conclusions.map((each) => [each.id, each]));
    this.identities = new Map(run.conversations.map(({ id, identity }) => [id, identity]));
  }

  /** The stratum and the weight stay as sampled: they say how the label came to be drawn. */
  rescore(label: WeighedLabel): WeighedLabel | LeftOutReason {
    const judged = this.conclusions.get(label.conclusion_id);
    if (!judged) {
      return 'missing';
    }

    const source = this.identities.get(judged.conversation_id ?? SOURCE) ?? label.conversation;
    const sameText = judged.text === null || foldText(judged.text) === foldText(label.conclusion);
    if (!sameText || source !== label.conversation) {
      return 'changed';
    }

    const conclusion = this.completed(judged, label);
    const sameCitations = isDeepStrictEqual(conclusion.source_indices, label.source_indices);
    if (!sameCitations && RESTING_ON_CITATIONS.has(label.criterion)) {
      return 'changed';
    }

    const assessment = CRITERIA.find(({ name }) => name === label.criterion)?.assess(
      conclusion,
      (id) => this.conversation(id, label),
    );
    if (!assessment || 'ineligible' in assessment) {
      return 'not_judged';
    }

    // The same comparisons may come in another order.
    const positions = label.comparisons?.map((each) => assessment.comparisons?.indexOf(each) ?? -1);
    if (positions?.includes(-1)) {
      return 'other_comparisons';
    }
    const values = positions?.flatMap((each) => assessment.judged[each] ?? []) ?? assessment.judged;
    const output = { judge_output: judged.judge[label.criterion as keyof JudgeOutput] };
    return {
      hasOtherClaims: !sameClaims(judgeClaims(label), judgeClaims(output)),
      ...label,
      ...output,
      judge: required(verdictOn(label.criterion, values, this.rules), 'a verdict'),
      judge_values: values,
    };
  }

  /** A run without the source conversation need not repeat the citations: they are as labeled. */
  private completed(judged: JudgedConclusion, label: WeighedLabel): Conclusion {
    const statesCitations =
      judged.source_indices.length > 0 || this.identities.has(judged.conversation_id ?? SOURCE);
    return {
      ...judged,
      conversation_id: SOURCE,
      text: label.conclusion,
      source_indices: statesCitations ? judged.source_indices : label.source_indices,
    };
  }

  /** A conversation that the run does not hold is the one that had its id in the first run. */
  private conversation(id: string, label: WeighedLabel): ConversationFacts {
    const compared = (label.judge_output as JudgeOutput['triviality'])?.comparisons ?? [];
    const asLabeled =
      label.comparisons?.[compared.findIndex((each) => each.conversation_id === id)];
    const identity = id === SOURCE ? label.conversation : (this.identities.get(id) ?? asLabeled);
    return { identity: identity ?? `unknown ${id}`, dating: 'dated' };
  }
}
