import { z } from 'zod';
import { foldName, parseBoolean, parseNumber } from './spellings.js';

const MAX_ID_CHARACTERS = 512;

function expected(kind: string) {
  return {
    error: ({ input }: { input?: unknown }) => (input == null ? 'is missing' : `must be ${kind}`),
  };
}

/** Text, or a number that stands for text. */
export const textField = z
  .union([z.string(), z.number()], expected('text'))
  .transform((value) => String(value));

export const idField = textField
  .transform((text) => text.trim())
  .pipe(z.string().min(1, 'is empty').max(MAX_ID_CHARACTERS, 'is longer than 512 characters'));

export const numberField = z.preprocess(
  (value) => (typeof value === 'string' ? (parseNumber(value) ?? value) : value),
  z.number(expected('a number')),
);

export const booleanField = z.preprocess(
  (value) => parseBoolean(value) ?? value,
  z.boolean(expected('true or false')),
);

/** One of a few names, whatever its case. */
export function nameField<const Name extends string>(names: Name[]): z.ZodType<Name> {
  return z.preprocess(
    (value) => (typeof value === 'string' ? foldName(value).replace(/[ -]/g, '_') : value),
    z.enum(names, expected(`one of ${names.join(', ')}`)),
  );
}

/** A field that may be absent, null or blank, each of which reads as null. */
export function optional<Value>(field: z.ZodType<Value>): z.ZodType<Value | null> {
  return z.preprocess((value) => (value === '' ? null : value), field.nullable()).default(null);
}
