import { z } from 'zod';
import type { Criterion, Judgment } from './criterion.js';
import { NO_JUDGE_OUTPUT, passAndFailStrata, showsConclusionOnly } from './parts.js';

const answer = z.strictObject({ count: z.int().min(0) });

const count: Judgment<z.infer<typeof answer>> = {
  name: 'atomicity',
  field: 'count',
  page: { kind: 'atomicity.count', group: 2, ...showsConclusionOnly, answer },
  values: (given) => [given.count],
};

export const atomicity: Criterion = {
  name: 'atomicity',
  judgments: [count],
  assess({ judge }) {
    const propositions = judge.atomicity?.propositions;
    return propositions ? { judged: [propositions.length] } : NO_JUDGE_OUTPUT;
  },
  ...passAndFailStrata(([value], rules) => rules.atomicity_passing_counts.includes(Number(value))),
};
