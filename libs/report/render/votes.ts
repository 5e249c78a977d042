import type { Fields } from '#libs/export';
import { type CsvCell, toCsv } from '#libs/files';
import type { Disagreement } from '../disagreements.js';
import { type Columns, conclusionEntry, muted } from './blocks.js';

/** Each mode with its votes, such as "status: adequate (adequate ×2, missing ×1)". */
function votesInWords(fields: Fields): string[] {
  return Object.entries(fields)
    .filter(([, { votes }]) => votes.length > 0)
    .map(([name, { value, votes }]) => {
      const tally = votes.map((vote) => `${vote.value} ×${vote.count}`).join(', ');
      return votes.length === 1 ? `${name}: ${tally}` : `${name}: ${value ?? 'tied'} (${tally})`;
    });
}

function inline(value: unknown): string {
  return typeof value === 'object' && value !== null
    ? Object.values(value).map(inline).join(': ')
    : String(value);
}

/** A line for each field of the judge's output, and for each of its claims or comparisons. */
function outputInWords(output: unknown): string[] {
  return Object.entries(output ?? {}).flatMap(([name, value]: [string, unknown]) => {
    if (Array.isArray(value)) {
      return value.map((item, key) => `${name.replace(/s$/, '')}.${key}: ${inline(item)}`);
    }
    return value === null ? [] : `${name}: ${inline(value)}`;
  });
}

export const DISAGREEMENT_COLUMNS: Columns<Disagreement> = {
  Conclusion: conclusionEntry,
  Labelers: ({ human, fields }) => [human, ...votesInWords(fields).map(muted)],
  Judge: ({ judge, judge_output }) => [judge, ...outputInWords(judge_output).map(muted)],
};

export function disagreementsCsv(disagreements: Disagreement[]): string {
  const plain = [
    'criterion',
    'partition',
    'tier',
    'batch',
    'conclusion_id',
    'conclusion',
    'weight',
    'judge',
    'human',
  ] as const;
  const rows = disagreements.map((row): CsvCell[] => [
    ...plain.map((name) => row[name]),
    votesInWords(row.fields).join('; '),
    JSON.stringify(row.judge_output),
  ]);
  return toCsv([[...plain, 'votes', 'judge_output'], ...rows]);
}
