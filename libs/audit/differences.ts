import { isDeepStrictEqual } from 'node:util';
import type { Export } from '#libs/export';
import { cellKey } from '#libs/protocol';
import type { Difference } from './report.js';

type Parts = Map<string, object>;

/** An export as named parts, so that two can be compared whatever their order. */
function partsOf({ cells, labels, omitted, labelers, agreement, ...opening }: Export): Parts {
  const parts: Parts = new Map([['export', opening]]);
  const add = (name: string, part: object) =>
    parts.set(parts.has(name) ? `${name} again` : name, part);

  for (const cell of cells) {
    add(`cell ${cellKey(cell)}`, cell);
  }
  for (const label of labels) {
    add(`${label.conclusion_id} ${label.criterion}`, label);
  }
  for (const entry of omitted) {
    add(`${entry.conclusion_id} ${entry.criterion}`, entry);
  }
  for (const labeler of labelers) {
    add(`labeler ${labeler.id}`, labeler);
  }
  for (const statistic of agreement) {
    add(`agreement ${statistic.judgment}`, statistic);
  }
  return parts;
}

function union(first: Iterable<string>, second: Iterable<string>): string[] {
  return [...new Set([...first, ...second])];
}

function fieldDifferences(name: string, before: object, after: object, only?: string[]) {
  const fields = new Map<string, unknown>(Object.entries(before));
  const others = new Map<string, unknown>(Object.entries(after));

  return (only ?? union(fields.keys(), others.keys()))
    .filter((field) => !isDeepStrictEqual(fields.get(field), others.get(field)))
    .map((field) => ({
      subject: `${name}: ${field}`,
      before: fields.get(field) ?? null,
      after: others.get(field) ?? null,
    }));
}

/** How two exports differ: in every field, or only in those named. */
export function differences(before: Export, after: Export, only?: string[]): Difference[] {
  const earlier = partsOf(before);
  const later = partsOf(after);

  return union(earlier.keys(), later.keys()).flatMap((name): Difference[] => {
    const [was, is] = [earlier.get(name), later.get(name)];
    if (was && is) {
      return fieldDifferences(name, was, is, only);
    }

    return only ? [] : [{ subject: `${name}: present`, before: !!was, after: !!is }];
  });
}

const SHOWN_CHARACTERS = 120;

export function valueInWords(value: unknown): string {
  const text = JSON.stringify(value);
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
}
