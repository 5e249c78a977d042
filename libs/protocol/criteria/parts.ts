import { z } from 'zod';
import type { Ineligible } from '#events';
import type { Conversation, Message } from '../material.js';
import type { Criterion, Page } from './criterion.js';

export const MAX_ANSWER_TEXT_CHARACTERS = 10_000;
export const MAX_ANSWER_LIST_ITEMS = 200;

export const anyText = z.string().max(MAX_ANSWER_TEXT_CHARACTERS);
export const someText = anyText.regex(/\S/, 'must not be blank');

export const messageSchema = z
  .object({ speaker: z.string(), text: z.string(), timestamp: z.string().nullable() })
  .meta({ id: 'Message' });
export const messagesSchema = z.array(messageSchema);

/** Copies field by field, since a dataset's messages may carry more than a labeler may see. */
export function shownMessages({ messages }: Pick<Conversation, 'messages'>): Message[] {
  return messages.map(({ speaker, text, timestamp }) => ({ speaker, text, timestamp }));
}

export const showsConclusionOnly = {
  shown: z.object({ conclusion: z.string() }),
  show: ({ conclusion }) => ({ conclusion: conclusion.text }),
} satisfies Partial<Page>;

export const readsSource = {
  reads: (conclusion) => [conclusion.conversation_id],
} satisfies Partial<Page>;

export const revealsSource = {
  ...readsSource,
  group: 3,
  exposes: (pair) => [pair.conversation],
} satisfies Partial<Page>;

/** A pass condition with its two strata: n judge passes and n judge failures. */
export function passAndFailStrata(
  passes: Criterion['passes'],
): Pick<Criterion, 'passes' | 'stratum' | 'targets'> {
  return {
    passes,
    stratum: (judged, rules) => (passes(judged, rules) ? 'pass' : 'fail'),
    targets: (n) => ({ pass: n, fail: n }),
  };
}

export const NO_JUDGE_OUTPUT: Ineligible = { ineligible: 'no_judge_output' };
export const INCOMPLETE_JUDGE_OUTPUT: Ineligible = { ineligible: 'incomplete_judge_output' };
