import type { Fields } from './fields.js';
import { readJudgeOutput } from './judge-output.js';
import type { ConclusionRecord } from './records.js';

const KNOWN = ['type', 'id', 'conversation_id', 'subject', 'text', 'source_indices', 'judge'];

function readCitations(record: Fields): number[] {
  const cited = record.list('source_indices', (items, position) => items.position(position)) ?? [];
  return cited.length < 2 ? cited : [...new Set(cited)].sort((left, right) => left - right);
}

/** A required field that is absent comes back empty. */
export function readConclusion(record: Fields): ConclusionRecord {
  record.keepUnknown(KNOWN);
  return {
    type: 'conclusion',
    id: record.require('id').id('id') ?? '',
    conversation_id: record.id('conversation_id') ?? '',
    subject: record.label('subject'),
    text: record.text('text') ?? '',
    source_indices: readCitations(record),
    judge: readJudgeOutput(record),
  };
}
