import { chunk } from 'es-toolkit/array/chunk';
import { type CsvCell, toCsv } from '#libs/files';
import type { Label } from './schema.js';
import type { ExportParts } from './source.js';

export const EXPORT_FILE_FORMATS = ['json', 'jsonl', 'csv'] as const;
export type ExportFileFormat = (typeof EXPORT_FILE_FORMATS)[number];

const DIGESTS_PER_LINE = 10_000;

async function* jsonItems(pages: AsyncIterable<object[]>): AsyncIterable<string> {
  let separator = '\n';
  for await (const page of pages) {
    if (page.length > 0) {
      yield separator + page.map((entry) => JSON.stringify(entry)).join(',\n');
      separator = ',\n';
    }
  }
}

async function* asJson(parts: ExportParts): AsyncIterable<string> {
  yield `${JSON.stringify(parts.opening).slice(0, -1)},\n"labels":[`;
  yield* jsonItems(parts.labels);
  yield '],\n"omitted":[';
  yield* jsonItems(parts.omitted);
  yield `],\n${JSON.stringify(parts.closing()).slice(1)}\n`;
}

function line(type: string, members: object): string {
  return `{"type":"${type}",${JSON.stringify(members).slice(1)}\n`;
}

async function* lines(type: string, pages: AsyncIterable<object[]>): AsyncIterable<string> {
  for await (const page of pages) {
    yield page.map((entry) => line(type, entry)).join('');
  }
}

async function* asJsonLines(parts: ExportParts): AsyncIterable<string> {
  const { scope, ...header } = parts.opening;
  yield line('header', header);
  for (const digests of chunk(scope, DIGESTS_PER_LINE)) {
    yield line('scope', { digests });
  }
  yield* lines('label', parts.labels);
  yield* lines('omitted', parts.omitted);
  yield line('summary', parts.closing());
}

const PLAIN_COLUMNS = [
  'conclusion_id',
  'conclusion',
  'criterion',
  'stratum',
  'partition',
  'tier',
  'weight',
  'human',
  'judge',
] as const;
const JSON_COLUMNS = ['judge_output', 'fields', 'responses'] as const;
const BATCH_COLUMNS = ['batch', 'revision', 'complete'] as const;

/** Without a pass condition, what people said is the mode itself. */
function humanCell({ human, fields }: Label): CsvCell {
  return human ?? Object.values(fields)[0]?.value ?? null;
}

async function* asCsv({ opening, labels }: ExportParts): AsyncIterable<string> {
  const rowOf = (label: Label): CsvCell[] => [
    ...PLAIN_COLUMNS.map((name) => (name === 'human' ? humanCell(label) : label[name])),
    ...JSON_COLUMNS.map((name) => JSON.stringify(label[name])),
    ...BATCH_COLUMNS.map((name) => opening[name]),
  ];

  yield toCsv([[...PLAIN_COLUMNS, ...JSON_COLUMNS, ...BATCH_COLUMNS]]);
  for await (const page of labels) {
    yield toCsv(page.map(rowOf));
  }
}

const WRITERS = { json: asJson, jsonl: asJsonLines, csv: asCsv };

/** An export's text, in pieces that are made as they are asked for. */
export function writeExport(parts: ExportParts, format: ExportFileFormat): AsyncIterable<string> {
  return WRITERS[format](parts);
}
