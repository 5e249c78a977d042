import type { JsonObject } from '#libs/files';
import type { Conclusion, Conversation } from '#libs/protocol';

interface Extra {
  /** Unknown fields, nested as in the file. A list becomes an object keyed by position. */
  extra?: JsonObject;
}

export type ConversationRecord = { type: 'conversation' } & Conversation & Extra;
export type ConclusionRecord = { type: 'conclusion' } & Conclusion & Extra;
export type DatasetRecord = ConversationRecord | ConclusionRecord;

/** A whole dataset in memory, in the file's order. */
export interface Dataset {
  conversations: ConversationRecord[];
  conclusions: ConclusionRecord[];
}

function withExtra(known: unknown, extra: unknown): unknown {
  if (known == null || extra == null) {
    return known ?? extra;
  }
  if (typeof known !== 'object') {
    return known;
  }

  const unknown = new Map(Object.entries(extra));
  if (Array.isArray(known)) {
    return known.map((item, position) => withExtra(item, unknown.get(String(position))));
  }
  const members = new Map<string, unknown>(Object.entries(known));
  for (const [name, value] of unknown) {
    members.set(name, withExtra(members.get(name), value));
  }
  return Object.fromEntries(members);
}

/** A record as a line of a dataset file: its unknown fields back in place, and nothing derived. */
export function toFileLine({ extra, ...record }: DatasetRecord): string {
  const { type, id } = record;
  const known = record.type === 'conversation' ? { type, id, messages: record.messages } : record;
  return `${JSON.stringify(withExtra(known, extra))}\n`;
}
