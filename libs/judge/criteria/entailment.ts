import { z } from 'zod';
import { CLAIM_STATUSES, evidenceSpan } from '#libs/protocol';
import { someText, verdictAmong } from '../model/call.js';
import type { ConclusionCase, Judge } from './judge.js';

const verdicts = z.object({
  claims: z.array(z.object({ text: someText, status: verdictAmong(CLAIM_STATUSES) })),
});

export const entailment: Judge<ConclusionCase> = {
  prompts: ['entailment'],
  appliesTo: ({ conclusion }) => conclusion.source_indices.length > 0,
  judge: ({ conclusion, source }, ask) =>
    ask('entailment', {
      material: { evidence: evidenceSpan(conclusion, source), conclusion: conclusion.text },
      answer: verdicts,
      standIn: { claims: [{ text: conclusion.text, status: 'supported' }] },
    }),
};
