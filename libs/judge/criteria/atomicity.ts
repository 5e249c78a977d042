import { z } from 'zod';
import { someText } from '../model/call.js';
import type { ConclusionCase, Judge } from './judge.js';

const split = z.object({ propositions: z.array(someText) });

export const atomicity: Judge<ConclusionCase> = {
  prompts: ['atomicity'],
  judge: ({ conclusion: { text } }, ask) =>
    ask('atomicity', {
      material: { conclusion: text },
      answer: split,
      standIn: { propositions: [text] },
    }),
};
