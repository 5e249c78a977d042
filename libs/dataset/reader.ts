import {
  type Bytes,
  Faults,
  InputError,
  type JsonRecord,
  quote,
  readJsonRecords,
} from '#libs/files';
import { Catalog } from './catalog.js';
import { readConclusion } from './conclusion.js';
import { readConversation } from './conversation.js';
import { Fields, type Findings, matchName } from './fields.js';
import type { DatasetRecord } from './records.js';

const TYPES = ['conversation', 'conclusion'] as const;
const MAX_COUNTED_FAULTS = 100_000;

export interface Reading {
  /** What a refusal calls the file. */
  name: string;
  /** A judge run may leave out the conversations and the conclusions' texts. */
  form: 'dataset' | 'judge_run';
}

function typeOf(fields: Fields, collection: string | null, form: Reading['form']) {
  const written = fields.raw('type');
  const implied = TYPES.find((type) => `${type}s` === collection);
  if (written == null) {
    const isBareVerdict = form === 'judge_run' && fields.raw('judge') !== undefined;
    return (
      implied ??
      (isBareVerdict ? 'conclusion' : null) ??
      fields.fault('type', 'is missing; it is "conversation" or "conclusion"')
    );
  }

  const allowed = implied ? [implied] : TYPES;
  return (
    matchName(written, allowed) ??
    fields.fault('type', `must be ${allowed.map(quote).join(' or ')}, not ${quote(written)}`)
  );
}

function normalize(
  { line, value, collection }: JsonRecord,
  form: Reading['form'],
  faults: Faults,
): DatasetRecord | null {
  const findings: Findings = { fault: (field, message) => faults.add({ line, field, message }) };
  const fields = new Fields(value, findings);
  const type = typeOf(fields, collection, form);
  if (type === null) {
    return null;
  }

  const record = type === 'conversation' ? readConversation(fields) : readConclusion(fields);
  if (type === 'conclusion' && form === 'dataset') {
    fields.require('conversation_id').require('text');
  }
  if (findings.extra) {
    record.extra = findings.extra;
  }
  return record;
}

/** Streams normalized records in pages. They count only once it has ended without throwing. */
export async function* readRecordPages(
  bytes: Bytes,
  { name, form }: Reading,
): AsyncGenerator<DatasetRecord[]> {
  const faults = new Faults();
  const catalog = new Catalog(faults);
  const pages = readJsonRecords(bytes, {
    collections: ['conversations', 'conclusions'],
    isRecord: ({ type }) => matchName(type, TYPES) !== undefined,
  });

  for await (const page of pages) {
    page.faults.forEach((fault) => faults.add(fault));
    const records: DatasetRecord[] = [];
    for (const source of page.records) {
      const record = normalize(source, form, faults);
      if (record) {
        catalog.add(record, source.line);
        records.push(record);
      }
      if (record?.type === 'conclusion' && form === 'dataset') {
        catalog.addReferences(record, source.line);
      }
    }

    if (faults.count === 0) {
      yield records;
    } else if (faults.count >= MAX_COUNTED_FAULTS) {
      faults.throwIfAny(`${name}, as far as it was read,`);
    }
  }

  catalog.reportUnknownConversations();
  faults.throwIfAny(name);
  if (catalog.lines.conclusion.size === 0) {
    const cause = catalog.lines.conversation.size === 0 ? 'is empty' : 'has only conversations';
    throw new InputError(`${name} ${cause}. It needs at least one conclusion.`);
  }
}
