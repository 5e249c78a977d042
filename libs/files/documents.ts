import { createReadStream } from 'node:fs';
import type { z } from 'zod';
import { MAX_LISTED_FAULTS } from './faults.js';
import { type Fault, InputError, LimitError } from './input-error.js';
import { decodeText } from './text.js';

const MAX_TEXT_MIB = 64;

// A parsed YAML document takes about a hundred times the memory of its text.
const MAX_DOCUMENT_MIB = 8;

export async function readTextFile(path: string, maxMib = MAX_TEXT_MIB): Promise<string> {
  let text = '';
  for await (const piece of decodeText(createReadStream(path))) {
    text += piece;
    if (text.length > maxMib * 1024 * 1024) {
      throw new LimitError(`${path} is larger than ${maxMib} MiB.`);
    }
  }
  return text;
}

export function faultsOf(error: z.ZodError): Fault[] {
  return error.issues.map(({ path, message }) => ({ field: path.join('.') || undefined, message }));
}

/** Reads one YAML or JSON document, such as a rubric or a rule set, and checks its shape. */
export async function readDocument<Value>(path: string, schema: z.ZodType<Value>): Promise<Value> {
  const { parseYaml } = await import('./yaml.js');
  const result = schema.safeParse(parseYaml(await readTextFile(path, MAX_DOCUMENT_MIB), path));
  if (!result.success) {
    const faults = faultsOf(result.error).slice(0, MAX_LISTED_FAULTS);
    throw new InputError(`${path} is not valid:`, faults);
  }
  return result.data;
}
