import { isDeepStrictEqual } from 'node:util';
import { mapValues, omit, pick } from 'es-toolkit/object';
import type { Export, Label, Omitted } from '#libs/export';
import { cellKey } from '#libs/protocol';
import type { Difference } from './report.js';

const SHOWN_CHARACTERS = 120;

/** An export as named parts, so that two can be compared whatever their order. */
export type View = (exported: Export) => [name: string, part: object][];

function nameOf({ conclusion_id, criterion }: Label | Omitted): string {
  return `${conclusion_id} ${criterion}`;
}

function named<Part extends object>(
  parts: Part[],
  name: (part: Part) => string,
  shown: (part: Part) => object = (part) => part,
): ReturnType<View> {
  return parts.map((part) => [name(part), shown(part)]);
}

export const everything: View = ({
  rules,
  cells,
  labels,
  omitted,
  labelers,
  agreement,
  ...rest
}) => [
  ['export', rest],
  ['rules', rules],
  ...named(cells, (cell) => `cell ${cellKey(cell)}`),
  ...named([...labels, ...omitted], nameOf),
  ...named(labelers, ({ id }) => `labeler ${id}`),
  ...named(agreement, ({ judgment }) => `agreement ${judgment}`),
];

/** What does not depend on the code that resolves answers. */
export const sampling: View = ({ rules, sampling, cells }) => [
  ['rules', omit(rules, ['version'])],
  ['sampling', sampling],
  ...named(
    cells,
    (cell) => `cell ${cellKey(cell)}`,
    (cell) => pick(cell, ['population', 'target', 'sampled']),
  ),
];

/** What a reader of an export would want to know has changed since. */
export const results: View = ({ rules, complete, cells, labels, omitted, agreement }) => [
  ['export', { complete }],
  ['rules', rules],
  ...named([...labels, ...omitted], nameOf, (entry) => ({
    human: 'human' in entry ? entry.human : null,
    judge: entry.judge,
    ...mapValues(entry.fields, ({ value }) => value),
  })),
  ...named(
    cells,
    (cell) => `cell ${cellKey(cell)}`,
    ({ weight }) => ({ weight }),
  ),
  ...named(
    agreement,
    ({ judgment }) => `agreement ${judgment}`,
    ({ value, status }) => ({ value, status }),
  ),
];

function byName(parts: ReturnType<View>): Map<string, object> {
  const map = new Map<string, object>();
  for (const [name, part] of parts) {
    map.set(map.has(name) ? `${name} again` : name, part);
  }
  return map;
}

function keysOfBoth(first: Map<string, unknown>, second: Map<string, unknown>): string[] {
  return [...new Set([...first.keys(), ...second.keys()])];
}

function fieldDifferences(name: string, before: object, after: object): Difference[] {
  const fields = new Map<string, unknown>(Object.entries(before));
  const others = new Map<string, unknown>(Object.entries(after));

  return keysOfBoth(fields, others)
    .map((field) => ({
      subject: `${name}: ${field}`,
      before: fields.get(field) ?? null,
      after: others.get(field) ?? null,
    }))
    .filter((each) => !isDeepStrictEqual(each.before, each.after));
}

export function differences(before: Export, after: Export, view: View): Difference[] {
  const earlier = byName(view(before));
  const later = byName(view(after));

  return keysOfBoth(earlier, later).flatMap((name) => {
    const [was, is] = [earlier.get(name), later.get(name)];
    return was && is
      ? fieldDifferences(name, was, is)
      : { subject: `${name}: present`, before: !!was, after: !!is };
  });
}

export function valueInWords(value: unknown): string {
  const text = JSON.stringify(value);
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
}
