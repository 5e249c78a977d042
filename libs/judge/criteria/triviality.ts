import { z } from 'zod';
import { MissingAnswer, orMissing } from '../model/call.js';
import type { ConclusionCase, Judge, Output } from './judge.js';

const derivation = z.object({ reasoning: z.string(), derivable: z.boolean() });

export const triviality: Judge<ConclusionCase> = {
  prompts: ['triviality'],
  appliesTo: ({ comparisons }) => comparisons.length > 0,
  async judge({ conclusion, comparisons }, ask) {
    const judged: Output[] = [];
    const output: Output = { comparisons: judged };
    for (const { id, messages } of comparisons) {
      const answer = await orMissing(
        ask('triviality', {
          material: { conversation: messages, conclusion: conclusion.text },
          answer: derivation,
          standIn: { reasoning: '', derivable: false },
        }),
      );
      if (answer instanceof MissingAnswer) {
        output.missing = answer.reason;
      }
      const derivable = answer instanceof MissingAnswer ? null : answer.derivable;
      judged.push({ conversation_id: id, derivable });
    }
    return output;
  },
};
