import type { Value } from '#events';
import {
  countVotes,
  type Judgment,
  type JudgmentResolution,
  type PairResolution,
  uniqueMode,
} from '#libs/protocol';
import type { Fields } from './schema.js';

export function fieldName(judgment: Judgment, key: number | string): string {
  return judgment.keyed ? `${judgment.field}.${key}` : judgment.field;
}

function field(value: Value | null, votes: Value[]): Fields[string] {
  return { value, votes: [...countVotes(votes)].map(([each, count]) => ({ value: each, count })) };
}

function addFields(fields: Fields, resolution: JudgmentResolution): void {
  const { judgment, modes, votes, responses } = resolution;
  for (const [key, mode] of modes.entries()) {
    fields[fieldName(judgment, key)] = field(mode, votes[key] ?? []);
  }

  const [mode = null] = modes;
  if (judgment.derivedFields && mode !== null) {
    const counted = responses.map(({ attempt, values }) => ({
      answer: attempt.answer,
      value: values?.[0],
    }));
    for (const [name, values] of Object.entries(judgment.derivedFields(mode, counted))) {
      fields[name] = field(uniqueMode(values), values);
    }
  }
}

/** The modes of a pair so far, with their votes. */
export function fieldsOf({ judgments }: PairResolution): Fields {
  const fields: Fields = {};
  for (const resolution of judgments) {
    addFields(fields, resolution);
  }
  return fields;
}
