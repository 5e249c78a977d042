import type { Value } from '#events';
import type { Dataset } from '#libs/dataset';
import { type Conclusion, type Conversation, evidenceSpan, type Message } from '#libs/protocol';

/** What the judge said of a field, if anything. */
export type JudgeLookup = (field: string) => Value | undefined;

const nameOf = (...parts: unknown[]): string => JSON.stringify(parts);

/** A task holds no ids, so a field is named by the text that its page shows. */
export const FIELD = {
  verdict: (conclusion: string) => nameOf('verdict', conclusion),
  status: (conclusion: string) => nameOf('status', conclusion),
  anchor: (conclusion: string) => nameOf('anchor', conclusion),
  count: (conclusion: string) => nameOf('count', conclusion),
  claimCount: (conclusion: string) => nameOf('claim_count', conclusion),
  informative: (conclusion: string) => nameOf('informative', conclusion),
  claim: (claim: string, evidence: Message[]) => nameOf('claim', claim, evidence[0]?.text),
  comparison: (conclusion: string, key: string, shown: Message[]) =>
    nameOf('comparison', conclusion, key, shown[0]?.text),
};

function* judgedFields(
  conclusion: Conclusion,
  conversations: Map<string, Conversation>,
): Generator<[string, Value | null | undefined]> {
  const { text, judge } = conclusion;
  const { decontextuality, temporal, atomicity, entailment, triviality } = judge;
  yield [FIELD.verdict(text), decontextuality?.correct ? 'match' : decontextuality?.failure_mode];
  yield [FIELD.status(text), temporal?.status];
  yield [FIELD.anchor(text), temporal?.anchor];
  yield [FIELD.count(text), atomicity?.propositions?.length];
  yield [FIELD.claimCount(text), entailment?.claims?.length];

  const source = conversations.get(conclusion.conversation_id);
  const evidence = source ? evidenceSpan(conclusion, source) : [];
  for (const claim of entailment?.claims ?? []) {
    yield [FIELD.claim(claim.text, evidence), claim.status];
  }

  for (const [key, { conversation_id, derivable }] of (triviality?.comparisons ?? []).entries()) {
    const shown = conversations.get(conversation_id)?.messages ?? [];
    yield [FIELD.comparison(text, String(key), shown), derivable];
  }
}

/** Conclusions that read the same share the judge's output on the last of them. */
export function judgeLookup(dataset: Dataset): JudgeLookup {
  const conversations = new Map(dataset.conversations.map((each) => [each.id, each]));
  const judged = new Map<string, Value>();
  for (const conclusion of dataset.conclusions) {
    for (const [field, value] of judgedFields(conclusion, conversations)) {
      if (value != null) {
        judged.set(field, value);
      }
    }
  }
  return (field) => judged.get(field);
}
