import { z } from 'zod';
import type { RuleSet, Value } from '#events';
import type { Conclusion } from '../material.js';
import { required } from '../refusal.js';
import type { Criterion, Judgment } from './criterion.js';
import {
  INCOMPLETE_JUDGE_OUTPUT,
  messagesSchema,
  NO_JUDGE_OUTPUT,
  shownMessages,
  showsConclusionOnly,
} from './parts.js';

export const COMPARISON_COUNT = 5;

const informativeness = z.strictObject({ informative: z.boolean() });
const execution = z.strictObject({ derivable: z.record(z.string(), z.boolean()) });

function comparisonId({ judge }: Conclusion, key: number): string {
  return required(judge.triviality?.comparisons?.[key], `comparison ${key}`).conversation_id;
}

/** How many more comparisons could permit derivation before the conclusion fails. */
function margin(derivable: Value[], rules: RuleSet): number {
  return rules.triviality_max_derivable - derivable.filter((value) => value === true).length;
}

const informative: Judgment<z.infer<typeof informativeness>> = {
  name: 'informativeness',
  field: 'informative',
  diagnostic: true,
  page: {
    kind: 'triviality.informativeness',
    group: 2,
    ...showsConclusionOnly,
    answer: informativeness,
  },
  values: (answer) => [answer.informative],
};

const derivable: Judgment<z.infer<typeof execution>> = {
  name: 'triviality',
  field: 'comparison',
  keyed: true,
  page: {
    kind: 'triviality.execution',
    group: 3,
    conversationsRead: COMPARISON_COUNT,
    reads: (conclusion, keys) => keys.map((key) => comparisonId(conclusion, key)),
    exposes: (pair, keys) => keys.map((key) => required(pair.comparisons?.[key], 'a comparison')),
    shown: z.object({
      conclusion: z.string(),
      comparisons: z.array(z.object({ key: z.string(), conversation: messagesSchema })),
    }),
    show: (material) => ({
      conclusion: material.conclusion.text,
      comparisons: material.keys.map((key) => ({
        key: String(key),
        conversation: shownMessages(material.conversation(comparisonId(material.conclusion, key))),
      })),
    }),
    answer: execution,
  },
  values: (answer) => answer.derivable,
};

export const triviality: Criterion = {
  name: 'triviality',
  judgments: [informative, derivable],
  targets(n) {
    const [larger, smaller] = [Math.ceil(n / 2), Math.floor(n / 2)];
    return {
      pass_boundary: larger,
      pass_non_boundary: smaller,
      fail_boundary: smaller,
      fail_non_boundary: larger,
    };
  },
  assess(conclusion, conversation) {
    const output = conclusion.judge.triviality?.comparisons;
    if (!output) {
      return NO_JUDGE_OUTPUT;
    }
    if (output.length !== COMPARISON_COUNT) {
      return { ineligible: 'not_five_comparisons' };
    }

    const comparisons = output.map((each) => conversation(each.conversation_id).identity);
    if (comparisons.includes(conversation(conclusion.conversation_id).identity)) {
      return { ineligible: 'source_among_comparisons' };
    }
    if (new Set(comparisons).size < COMPARISON_COUNT) {
      return { ineligible: 'repeated_comparison' };
    }

    const judged = output.flatMap((each) => each.derivable ?? []);
    return judged.length === COMPARISON_COUNT ? { judged, comparisons } : INCOMPLETE_JUDGE_OUTPUT;
  },
  stratum(judged, rules) {
    const spare = margin(judged, rules);
    if (spare >= 0) {
      return spare === 0 ? 'pass_boundary' : 'pass_non_boundary';
    }
    return spare === -1 ? 'fail_boundary' : 'fail_non_boundary';
  },
  passes: (values, rules) => margin(values, rules) >= 0,
};
