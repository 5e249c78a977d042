import {
  CLAIM_STATUSES,
  DECONTEXTUALITY_VERDICTS,
  keysOf,
  type Task,
  TEMPORAL_VERDICTS,
} from '#libs/protocol';
import type { Dice } from './dice.js';

const COUNTS = [1, 2, 3, 4, 5];
const ANCHORS = [
  { requires_time: true, time: 'March 2026' },
  { requires_time: false },
  { requires_time: true, cannot_tell: true },
];

/** Each field has a true value, and a labeler gives another one with the chance `disagreement`. */
export function simulatedAnswer(dice: Dice, { pair, record }: Task, disagreement: number) {
  function vote<Value>(values: readonly Value[], key = 0): Value {
    const truth = values[parseInt(pair.record.content.slice(key, key + 4), 16) % values.length];
    return dice.chance(disagreement) ? dice.pick(values.filter((each) => each !== truth)) : truth;
  }

  const byKey = <Value>(values: readonly Value[]) =>
    Object.fromEntries(keysOf(pair.record, record).map((key) => [key, vote(values, key)]));

  switch (record.page) {
    case 'decontextuality.interpret':
      return { restatement: `Reading ${dice.between(1, 999)}.`, unresolved: [] };
    case 'decontextuality.adjudicate':
      return { verdict: vote(DECONTEXTUALITY_VERDICTS) };
    case 'temporal.anchor':
      return vote(ANCHORS);
    case 'temporal.adjudicate':
      return { verdict: vote(TEMPORAL_VERDICTS, 8) };
    case 'atomicity.count':
      return { count: vote(COUNTS) };
    case 'entailment.split':
      return { claims: COUNTS.slice(0, vote(COUNTS, 8)).map((part) => `Claim ${part}.`) };
    case 'entailment.verdict':
      return { statuses: byKey(CLAIM_STATUSES) };
    case 'triviality.informativeness':
      return { informative: vote([true, false], 8) };
    default:
      return { derivable: byKey([true, false]) };
  }
}
