import {
  CLAIM_STATUSES,
  type Conclusion,
  type Conversation,
  conversationIdentity,
  TEMPORAL_STATUSES,
} from '#libs/protocol';
import type { Dice } from './dice.js';

export interface Dataset {
  conversations: Map<string, Conversation>;
  conclusions: Map<string, Conclusion>;
}

function conversation(position: number): Conversation {
  const messages = [
    { speaker: 'Ana', text: `I did thing ${position} today.`, timestamp: '2026-03-09T10:15:00Z' },
  ];
  return {
    id: `c${position}`,
    identity: conversationIdentity(messages),
    dating: 'dated',
    messages,
  };
}

function conclusion(dice: Dice, position: number, conversationIds: string[]): Conclusion {
  const [source, ...others] = dice.some(conversationIds, 6);
  const correct = dice.chance(0.6);
  const parts = (most: number) =>
    Array.from({ length: dice.between(1, most) }, (_, part) => `Part ${part}.`);

  return {
    id: `k${position}`,
    conversation_id: source,
    subject: 'Ana',
    text: `Ana did thing ${position}.`,
    source_indices: dice.chance(0.85) ? [0] : [],
    judge: {
      decontextuality: { correct, failure_mode: correct ? null : 'wrong-claim' },
      temporal: { status: dice.pick(TEMPORAL_STATUSES), time_dependent: true, anchor: '2026-03' },
      atomicity: { propositions: parts(2) },
      entailment: {
        claims: parts(3).map((text) => ({
          text,
          status: dice.chance(0.6) ? 'supported' : dice.pick(CLAIM_STATUSES),
        })),
      },
      triviality: {
        comparisons: others.map((id) => ({ conversation_id: id, derivable: dice.chance(0.5) })),
      },
    },
  };
}

/** Triviality needs at least six conversations. */
export function generateDataset(dice: Dice, conversations: number, conclusions: number): Dataset {
  const talks = Array.from({ length: conversations }, (_, position) => conversation(position));
  const ids = talks.map(({ id }) => id);
  const drawn = Array.from({ length: conclusions }, (_, at) => conclusion(dice, at, ids));

  return {
    conversations: new Map(talks.map((each) => [each.id, each])),
    conclusions: new Map(drawn.map((each) => [each.id, each])),
  };
}
