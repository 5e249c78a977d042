import type { Conclusion, Conversation } from '#libs/protocol';
import type { Call, MissingReason } from '../model/call.js';
import type { PromptName } from '../prompts.js';

/** Puts one of the prompts to the model. */
export type AskPrompt = <Answer>(
  prompt: PromptName,
  call: Omit<Call<Answer>, 'name' | 'instructions'>,
) => Promise<Answer>;

export interface ConclusionCase {
  conclusion: Conclusion;
  source: Conversation;
  /** The five triviality comparisons, or none if the dataset has too few conversations. */
  comparisons: Conversation[];
}

/** All the conclusions of one conversation. */
export interface SetCase {
  conclusions: Conclusion[];
  source: Conversation;
  /** The answer key, if the operator supplied it. */
  facts?: string[];
}

/** As it is written under `judge` in the dataset. */
export type Output = Record<string, unknown> & { missing?: MissingReason };

export interface Judge<Case> {
  prompts: PromptName[];
  /** Whether the criterion can be judged at all. If not, no call is made. */
  appliesTo?(subject: Case): boolean;
  judge(subject: Case, ask: AskPrompt): Promise<Output>;
}

export function numbered(texts: string[]): { number: number; text: string }[] {
  return texts.map((text, index) => ({ number: index + 1, text }));
}

/** Whether these are the numbers from 1 to `count`, each exactly once. */
export function isEachNumberOnce(numbers: number[], count: number): boolean {
  const sorted = numbers.toSorted((left, right) => left - right);
  return sorted.length === count && sorted.every((number, index) => number === index + 1);
}
