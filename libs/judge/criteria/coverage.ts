import { z } from 'zod';
import { MissingAnswer, orMissing, someText } from '../model/call.js';
import { type AskPrompt, isEachNumberOnce, type Judge, numbered, type SetCase } from './judge.js';

const answerKey = z.object({ facts: z.array(someText) });
const check = z.object({ facts: z.array(z.object({ number: z.number(), covered: z.boolean() })) });

/** The key is made without sight of the conclusions, which would steer it. */
async function generateKey({ source }: SetCase, ask: AskPrompt): Promise<string[]> {
  const key = await ask('coverage-key', {
    material: { conversation: source.messages },
    answer: answerKey,
    standIn: { facts: source.messages.map(({ text }) => text) },
  });
  return key.facts;
}

export const coverage: Judge<SetCase> = {
  prompts: ['coverage-key', 'coverage-check'],
  async judge(subject, ask) {
    const facts = subject.facts ?? (await generateKey(subject, ask));
    if (facts.length === 0) {
      return { score: null, facts };
    }

    const conclusions = subject.conclusions.map(({ text }) => text);
    const answer = await orMissing(
      ask('coverage-check', {
        material: { facts: numbered(facts), conclusions },
        answer: check,
        fits: (checked) =>
          isEachNumberOnce(
            checked.facts.map(({ number }) => number),
            facts.length,
          ),
        standIn: { facts: [] },
      }),
    );
    if (answer instanceof MissingAnswer) {
      return { missing: answer.reason, facts };
    }

    const found = new Set(answer.facts.filter((fact) => fact.covered).map((fact) => fact.number));
    const covered = facts.map((_, index) => found.has(index + 1));
    return { score: found.size / facts.length, facts, covered };
  },
};
