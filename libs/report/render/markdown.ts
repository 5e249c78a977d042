import {
  type Block,
  type Entry,
  type HeatMap,
  linesOf,
  type Outline,
  type Table,
  textOf,
} from './blocks.js';
import { decimal } from './words.js';

/** Keeps text from becoming markup, a link, a mention or another line. */
function escaped(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/[\\`*_[\]<>|~&#$@!{}]|:(?=\/\/)|(?<=www)\./gi, '\\$&')
    .trim();
}

function entryText(entry: Entry): string {
  return linesOf(entry)
    .map((line) => escaped(textOf(line)))
    .join('<br>');
}

function tableText({ caption, columns, rows }: Table): string {
  const lines = [
    columns.map(({ heading }) => escaped(heading)),
    columns.map(({ numeric }) => (numeric ? '---:' : '---')),
    ...rows.map((row) => row.map(entryText)),
  ].map((cells) => `| ${cells.join(' | ')} |`);
  return (caption ? [escaped(caption), '', ...lines] : lines).join('\n');
}

function matrixText({ title, matrix: { levels, raw, weighted } }: HeatMap): string {
  return tableText({
    kind: 'table',
    caption: `${title}: labels, with their weight in brackets.`,
    columns: [
      { heading: 'Judge ↓ Labelers →', numeric: false },
      ...levels.map((level) => ({ heading: level, numeric: true })),
    ],
    rows: levels.map((level, row) => [
      level,
      ...levels.map(
        (_, column) => `${raw[row]?.[column]} (${decimal(weighted[row]?.[column] ?? null, 1)})`,
      ),
    ]),
  });
}

function blockTexts(block: Block): string[] {
  switch (block.kind) {
    case 'heading':
      return [`${'#'.repeat(block.level)} ${escaped(block.text)}`];
    case 'text':
      return [entryText(block.text)];
    case 'fold':
      return [`**${escaped(block.summary)}**`, ...block.blocks.flatMap(blockTexts)];
    case 'table':
      return [tableText(block)];
    case 'heat_maps':
      return block.maps.map(matrixText);
    case 'intervals':
      // The tables hold the same figures.
      return [];
  }
}

export function toMarkdown({ title, blocks }: Outline): string {
  return `${[`# ${escaped(title)}`, ...blocks.flatMap(blockTexts)].join('\n\n')}\n`;
}
