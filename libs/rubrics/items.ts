import { z } from 'zod';
import { type Fault, forEachRecord, quote } from '#libs/files';
import { booleanField, idField, optional } from './input/fields.js';

/** One run to be labeled. It has either one `output` or two `outputs` side by side. */
export interface RubricItem {
  run_id: string;
  input: string | null;
  output: string | null;
  outputs: [string, string] | null;
  stratum: string | null;
  /** The names of what produced the outputs. Raters never see them. */
  variants: string[];
  tainted: boolean;
}

/** Structured content, such as a list of messages, is shown as JSON. */
const contentField = z
  .unknown()
  .refine((value) => value != null, 'is missing')
  .transform((value) => (typeof value === 'string' ? value : JSON.stringify(value, null, 2)));

export const itemSchema: z.ZodType<RubricItem> = z
  .object({
    run_id: idField,
    input: optional(contentField),
    output: contentField.nullable().default(null),
    outputs: optional(z.tuple([contentField, contentField], 'must be a list of two outputs')),
    stratum: optional(z.union([idField, z.boolean().transform(String)])),
    variant: optional(z.union([idField, z.array(idField)])),
    tainted: optional(booleanField),
  })
  .refine(
    ({ output, outputs }) => (output === null) !== (outputs === null),
    'needs either "output" or "outputs"',
  )
  .transform(({ variant, tainted, ...item }) => ({
    ...item,
    variants: [variant ?? []].flat(),
    tainted: tainted ?? false,
  }));

/** Gathers items one at a time, and finds the faults that lie between them. */
export function itemCollector() {
  const items: RubricItem[] = [];
  const lines = new Map<string, number>();

  function accept(item: RubricItem, line: number): Fault | null {
    const earlier = lines.get(item.run_id);
    if (earlier !== undefined) {
      return { field: 'run_id', message: `${quote(item.run_id)} is also on line ${earlier}` };
    }
    lines.set(item.run_id, line);
    items.push(item);

    const isOtherKind = (item.outputs === null) !== (items[0]?.outputs === null);
    return isOtherKind ? { message: 'the file mixes "output" with "outputs"' } : null;
  }
  return { items, accept };
}

export async function readItems(path: string): Promise<RubricItem[]> {
  const { items, accept } = itemCollector();
  await forEachRecord(path, itemSchema, accept);
  return items;
}
