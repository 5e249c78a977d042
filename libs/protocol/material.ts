import { hash } from 'node:crypto';
import type { Tier } from '#events';

export interface Message {
  speaker: string;
  text: string;
  /** As written in the dataset. */
  timestamp: string | null;
}

export interface Conversation {
  id: string;
  /** What exposure attaches to: the same conversation has it under any id, in any dataset. */
  identity: string;
  /** Whether the messages' timestamps allow the temporal criterion. */
  dating: 'dated' | 'no_timestamp' | 'unparseable_timestamp';
  messages: Message[];
}

export const DECONTEXTUALITY_VERDICTS = [
  'match',
  'wrong-referent',
  'wrong-claim',
  'indeterminate',
] as const;
export const TEMPORAL_VERDICTS = [
  'match',
  'wrong-time',
  'indeterminate',
  'not-time-dependent',
] as const;
export const TEMPORAL_STATUSES = ['not_required', 'adequate', 'missing', 'incorrect'] as const;
export const CLAIM_STATUSES = ['supported', 'unsupported', 'over-inferred'] as const;

export type DecontextualityVerdict = (typeof DECONTEXTUALITY_VERDICTS)[number];
export type TemporalVerdict = (typeof TEMPORAL_VERDICTS)[number];
export type TemporalStatus = (typeof TEMPORAL_STATUSES)[number];
export type ClaimStatus = (typeof CLAIM_STATUSES)[number];

/** What the judge said of one conclusion. Any part may be missing, which is never a fail. */
export interface JudgeOutput {
  decontextuality?: {
    correct: boolean | null;
    failure_mode: Exclude<DecontextualityVerdict, 'match'> | null;
  };
  temporal?: {
    status: TemporalStatus | null;
    /** The judge's first call. */
    time_dependent: boolean | null;
    anchor: string | null;
  };
  atomicity?: { propositions: string[] | null };
  entailment?: { claims: { text: string; status: ClaimStatus | null }[] | null };
  triviality?: { comparisons: { conversation_id: string; derivable: boolean | null }[] | null };
}

export interface Conclusion {
  id: string;
  conversation_id: string;
  subject: string | null;
  text: string;
  /** Distinct positions in the conversation, ascending. Empty means uncited. */
  source_indices: number[];
  judge: JudgeOutput;
  /** For a rubric's run: what labelers are asked, and whether its two outputs trade places. */
  asked?: { question: string; criteria: string[]; levels: (string | number)[]; swapped: boolean };
}

export function foldText(text: string): string {
  return text
    .normalize('NFC')
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim();
}

/** 128 bits of SHA-256: short enough to stand in every event that names a conversation. */
export function digestOf(parts: unknown): string {
  return hash('sha256', JSON.stringify(parts)).slice(0, 32);
}

export function conversationIdentity(messages: Message[]): string {
  return digestOf(messages.map(({ speaker, text }) => [foldText(speaker), foldText(text)]));
}

/** What a conclusion says and of which conversation, whatever its id. */
export function contentDigest(conclusion: Conclusion, sourceIdentity: string): string {
  return digestOf([sourceIdentity, foldText(conclusion.text)]);
}

export function tierOf(conclusion: Conclusion): Tier {
  return conclusion.source_indices.length > 0 ? 'primary' : 'coarse';
}

/** The cited messages, in the conversation's order. */
export function evidenceSpan(conclusion: Conclusion, source: Conversation): Message[] {
  return conclusion.source_indices.flatMap((index) => source.messages[index] ?? []);
}

/** The cited messages' timestamps or, for an uncited conclusion, those of every message. */
export function shownTimestamps(conclusion: Conclusion, source: Conversation): string[] {
  const messages =
    tierOf(conclusion) === 'primary' ? evidenceSpan(conclusion, source) : source.messages;
  return messages.flatMap(({ timestamp }) => timestamp ?? []);
}
