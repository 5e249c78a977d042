import { z } from 'zod';
import { CLAIM_STATUSES, evidenceSpan } from '../material.js';
import type { Criterion, Judgment } from './criterion.js';
import {
  anyText,
  INCOMPLETE_JUDGE_OUTPUT,
  MAX_ANSWER_LIST_ITEMS,
  messagesSchema,
  NO_JUDGE_OUTPUT,
  passAndFailStrata,
  revealsSource,
  shownMessages,
  showsConclusionOnly,
} from './parts.js';

// A form's empty rows are not claims, and would raise the count.
const split = z.strictObject({
  claims: z
    .array(anyText)
    .max(MAX_ANSWER_LIST_ITEMS)
    .overwrite((claims) => claims.filter((claim) => claim.trim() !== ''))
    .min(1, 'must hold at least one claim'),
});
const verdict = z.strictObject({ statuses: z.record(z.string(), z.enum(CLAIM_STATUSES)) });

const claimCount: Judgment<z.infer<typeof split>> = {
  name: 'claim_split',
  field: 'claim_count',
  diagnostic: true,
  page: { kind: 'entailment.split', group: 2, ...showsConclusionOnly, answer: split },
  values: ({ claims }) => [claims.length],
};

const claimStatuses: Judgment<z.infer<typeof verdict>> = {
  name: 'entailment',
  field: 'claim',
  keyed: true,
  page: {
    kind: 'entailment.verdict',
    ...revealsSource,
    shown: z.object({
      evidence: messagesSchema,
      claims: z.array(z.object({ key: z.string(), text: z.string() })),
    }),
    show(material) {
      const { conclusion, keys } = material;
      const source = material.conversation(conclusion.conversation_id);
      const claims = conclusion.judge.entailment?.claims ?? [];
      return {
        evidence: shownMessages({ messages: evidenceSpan(conclusion, source) }),
        claims: keys.map((key) => ({ key: String(key), text: claims[key]?.text })),
      };
    },
    answer: verdict,
  },
  values: ({ statuses }) => statuses,
};

export const entailment: Criterion = {
  name: 'entailment',
  judgments: [claimCount, claimStatuses],
  assess({ judge, source_indices }) {
    const claims = judge.entailment?.claims;
    if (source_indices.length === 0) {
      return { ineligible: 'uncited' };
    }
    if (!claims) {
      return NO_JUDGE_OUTPUT;
    }
    if (claims.length === 0) {
      return { ineligible: 'no_judge_claims' };
    }
    const judged = claims.flatMap(({ status }) => status ?? []);
    return judged.length === claims.length ? { judged } : INCOMPLETE_JUDGE_OUTPUT;
  },
  ...passAndFailStrata((values, rules) =>
    values.every((value) => rules.entailment_passing_statuses.includes(String(value))),
  ),
};
