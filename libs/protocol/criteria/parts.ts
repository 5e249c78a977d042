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

const shownByMessages = new WeakMap<Message[], Message[]>();

/**
 * Copies field by field, since a dataset's messages may carry more than a labeler may see. The
 * same messages give the same copy, so that it need be serialized only once.
 */
export function shownMessages({ messages }: Pick<Conversation, 'messages'>): Message[] {
  const shown =
    shownByMessages.get(messages) ??
    messages.map(({ speaker, text, timestamp }) => ({ speaker, text, timestamp }));
  shownByMessages.set(messages, shown);
  return shown;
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
