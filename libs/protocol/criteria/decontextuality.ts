import { z } from 'zod';
import { DECONTEXTUALITY_VERDICTS } from '../material.js';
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
  someText,
} from './parts.js';

const references = z
  .array(z.strictObject({ term: someText, missing: anyText }))
  .max(MAX_ANSWER_LIST_ITEMS);
const interpretation = z.strictObject({
  restatement: someText,
  unresolved: references.default([]),
});
const adjudication = z.strictObject({ verdict: z.enum(DECONTEXTUALITY_VERDICTS) });

type Interpretation = z.infer<typeof interpretation>;

const verdict: Judgment<Interpretation, z.infer<typeof adjudication>> = {
  name: 'decontextuality',
  field: 'verdict',
  page: {
    kind: 'decontextuality.interpret',
    group: 1,
    ...showsConclusionOnly,
    answer: interpretation,
  },
  values: () => null,
  adjudication: {
    page: {
      kind: 'decontextuality.adjudicate',
      ...revealsSource,
      conversationsRead: 1,
      shown: z.object({
        conclusion: z.string(),
        restatement: z.string(),
        unresolved: references,
        conversation: messagesSchema,
      }),
      show(material) {
        const { restatement, unresolved } = material.response as Interpretation;
        const source = material.conversation(material.conclusion.conversation_id);
        return {
          conclusion: material.conclusion.text,
          restatement,
          unresolved,
          conversation: shownMessages(source),
        };
      },
      answer: adjudication,
    },
    value: (answer) => answer.verdict,
  },
};

export const decontextuality: Criterion = {
  name: 'decontextuality',
  judgments: [verdict],
  assess({ judge }) {
    const output = judge.decontextuality;
    if (output?.correct == null) {
      return NO_JUDGE_OUTPUT;
    }
    const judged = output.correct ? 'match' : output.failure_mode;
    return judged ? { judged: [judged] } : INCOMPLETE_JUDGE_OUTPUT;
  },
  ...passAndFailStrata(([value], rules) =>
    rules.decontextuality_passing_verdicts.includes(String(value)),
  ),
};
