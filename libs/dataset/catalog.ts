import { type Faults, LimitError, quote } from '#libs/files';
import type { ConclusionRecord, DatasetRecord } from './records.js';

export const MAX_RECORDS = 2_000_000;

interface Reference {
  line: number;
  /** Its position among the triviality comparisons, or null for the source conversation. */
  comparison: number | null;
  lastCitation: number;
}

/** Checks what spans records, from their ids and sizes alone: duplicates and references. */
export class Catalog {
  readonly lines = {
    conversation: new Map<string, number>(),
    conclusion: new Map<string, number>(),
  };
  private readonly messageCounts = new Map<string, number>();
  /** References to conversations that may still come. */
  private readonly waiting = new Map<string, Reference[]>();

  constructor(private readonly faults: Faults) {}

  add(record: DatasetRecord, line: number): void {
    if (record.id === '') {
      return;
    }
    const earlier = this.lines[record.type].get(record.id);
    if (earlier !== undefined) {
      const message = `duplicate ${record.type} id ${quote(record.id)}, first used on line ${earlier}`;
      this.faults.add({ line, field: 'id', message });
      return;
    }

    this.lines[record.type].set(record.id, line);
    if (this.lines.conversation.size + this.lines.conclusion.size > MAX_RECORDS) {
      throw new LimitError(`A dataset holds at most ${MAX_RECORDS.toLocaleString('en')} records.`);
    }
    if (record.type === 'conversation') {
      this.messageCounts.set(record.id, record.messages.length);
      this.waiting.get(record.id)?.forEach((reference) => this.refer(record.id, reference));
      this.waiting.delete(record.id);
    }
  }

  addReferences({ conversation_id, source_indices, judge }: ConclusionRecord, line: number): void {
    const lastCitation = source_indices.at(-1) ?? -1;
    if (conversation_id !== '') {
      this.refer(conversation_id, { line, comparison: null, lastCitation });
    }
    judge.triviality?.comparisons?.forEach(({ conversation_id: id }, comparison) => {
      this.refer(id, { line, comparison, lastCitation: -1 });
    });
  }

  reportUnknownConversations(): void {
    for (const [id, references] of this.waiting) {
      const message = `unknown conversation ${quote(id)}`;
      for (const { line, comparison } of references) {
        const place = comparison === null ? '' : `judge.triviality.comparisons.${comparison}.`;
        this.faults.add({ line, field: `${place}conversation_id`, message });
      }
    }
  }

  private refer(id: string, reference: Reference): void {
    const count = this.messageCounts.get(id);
    if (count === undefined) {
      const references = this.waiting.get(id) ?? [];
      references.push(reference);
      this.waiting.set(id, references);
    } else if (count > 0 && reference.lastCitation >= count) {
      const range = `conversation ${quote(id)} has messages 0 to ${count - 1}`;
      const message = `citation ${reference.lastCitation} is out of range: ${range}`;
      this.faults.add({ line: reference.line, field: 'source_indices', message });
    }
  }
}
