import { createHash } from 'node:crypto';
import { z } from 'zod';
import { namingFile, readDocument, withSortedKeys } from '#libs/files';
import { idField, nameField, numberField, optional, textField } from './input/fields.js';
import { foldName, labelKey, parseBoolean } from './input/spellings.js';

const MAX_LEVELS = 101;

// The id names the calibration's file, so it must not lead anywhere else.
const FILE_NAME = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}._ -]{0,99}$/u;

const MODEL_ALIASES = [
  /(^|[^a-z])latest($|[^a-z])/,
  /(^|[^a-z])(auto|best|current|default|newest|stable)$/,
  /^(claude-)?(haiku|opus|sonnet)$/,
  /^(alias|policy)[:/]|\*/,
];

const isAlias = (model: string) => MODEL_ALIASES.some((alias) => alias.test(foldName(model)));
const wordingField = textField.refine((text) => text.trim() !== '', 'is empty');
const levelField = z.union(
  [numberField, idField, z.boolean().transform(String)],
  'must be a number or a name',
);

// Unknown fields, such as a temperature, are kept: the digest covers them too.
const shape = z.looseObject({
  id: idField.refine(
    (id) => FILE_NAME.test(id),
    'must be a plain name of up to 100 letters, digits, ".", "_" or "-", not a path',
  ),
  version: idField,
  question: wordingField,
  scale: nameField(['binary', 'ordinal', 'nominal']),
  levels: optional(z.array(levelField).min(2).max(MAX_LEVELS)),
  when_swapped: optional(nameField(['mirror', 'keep'])),
  criteria: optional(z.array(z.unknown())).transform((criteria) => criteria ?? []),
  examples: optional(z.array(z.unknown())).transform((examples) => examples ?? []),
  judge: z.looseObject({
    model: idField.refine(
      (model) => !isAlias(model),
      'is an alias, which may point to another model tomorrow; name a concrete model id',
    ),
    prompt: textField,
  }),
});

function faultOfLevels({ scale, levels }: z.output<typeof shape>): string | null {
  if (scale === 'binary') {
    const isPlain = !levels || levels.map(parseBoolean).join() === 'false,true';
    return isPlain ? null : 'a binary scale is always 0 and 1; other levels need scale: ordinal';
  }
  if (!levels) {
    return `a scale that is ${scale} needs its levels, such as [0, 1, 2, 3]`;
  }
  return new Set(levels.map(labelKey)).size < levels.length ? 'names a level twice' : null;
}

export const rubricSchema = shape
  .superRefine((rubric, context) => {
    const message = faultOfLevels(rubric);
    if (message) {
      context.addIssue({ code: 'custom', path: ['levels'], message });
    }
  })
  .transform((rubric) => ({
    ...rubric,
    levels: rubric.scale === 'binary' || !rubric.levels ? [0, 1] : rubric.levels,
  }));

export type Rubric = z.output<typeof rubricSchema>;
export type Level = string | number;

export function readRubric(path: string): Promise<Rubric> {
  return namingFile(path, () => readDocument(path, rubricSchema));
}

export function rubricName({ id, version }: Rubric): string {
  return `${id}@${version}`;
}

export function criteriaInWords({ criteria }: Rubric): string[] {
  return criteria.map((each) => (typeof each === 'string' ? each : JSON.stringify(each)));
}

/** SHA-256 of all that the rubric says. Comments, layout and the order of keys do not count. */
export function rubricDigest(rubric: Rubric): string {
  const text = JSON.stringify(withSortedKeys(rubric), (_, value: unknown) => value ?? undefined);
  return createHash('sha256').update(text).digest('hex');
}
