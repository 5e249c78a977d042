import { z } from 'zod';
import { someText, verdictAmong } from '../model/call.js';
import type { ConclusionCase, Judge } from './judge.js';

const interpretation = z.object({
  restatement: someText,
  subject_key: z.string(),
  unresolved: z.array(z.object({ term: z.string(), missing: z.string() })),
  core_guess: z.boolean(),
});

const adjudication = z.object({
  reasoning: z.string(),
  verdict: verdictAmong(['match', 'wrong_referent', 'wrong_claim', 'indeterminate']),
});

/** The subject key names the peer whose record this is, so it needs no resolving. */
function namesSubject(term: string, subjectKey: string): boolean {
  const fold = (text: string) => text.normalize('NFC').trim().toLowerCase().replaceAll('’', "'");
  const key = fold(subjectKey);
  return [key, `${key}'s`, ...(key.endsWith('s') ? [`${key}'`] : [])].includes(fold(term));
}

export const decontextuality: Judge<ConclusionCase> = {
  prompts: ['decontextuality-interpret', 'decontextuality-adjudicate'],
  async judge({ conclusion: { text }, source }, ask) {
    const blind = await ask('decontextuality-interpret', {
      material: { conclusion: text },
      answer: interpretation,
      standIn: { restatement: text, subject_key: '', unresolved: [], core_guess: false },
    });
    const { restatement, subject_key, core_guess } = blind;
    const unresolved = blind.unresolved.filter(({ term }) => !namesSubject(term, subject_key));

    const reading = { restatement, unresolved, core_guess };
    const { verdict, reasoning } = await ask('decontextuality-adjudicate', {
      material: { conversation: source.messages, conclusion: text, ...reading },
      answer: adjudication,
      standIn: { reasoning: '', verdict: 'match' },
    });
    const correct = verdict === 'match';
    return { correct, failure_mode: correct ? null : verdict, subject_key, ...reading, reasoning };
  },
};
