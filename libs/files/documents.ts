import { createReadStream } from 'node:fs';
import type { z } from 'zod';
import { type Fault, InputError, LimitError } from './input-error.js';
import { decodeText } from './text.js';

const MAX_DOCUMENT_CHARACTERS = 64 * 1024 * 1024;

export async function readTextFile(path: string): Promise<string> {
  let text = '';
  for await (const piece of decodeText(createReadStream(path))) {
    text += piece;
    if (text.length > MAX_DOCUMENT_CHARACTERS) {
      throw new LimitError(`${path} is larger than 64 MiB.`);
    }
  }
  return text;
}

export function faultsOf(error: z.ZodError): Fault[] {
  return error.issues.map(({ path, message }) => ({ field: path.join('.') || undefined, message }));
}

/** Reads one YAML or JSON document, such as a rubric or a rule set, and checks its shape. */
export async function readDocument<Value>(path: string, schema: z.ZodType<Value>): Promise<Value> {
  const { parseDocument } = await import('yaml');
  const document = parseDocument((await readTextFile(path)).replace(/\r\n?/g, '\n'));
  const [syntaxError] = document.errors;
  if (syntaxError) {
    throw new InputError(`${path} is not valid YAML or JSON: ${syntaxError.message}`);
  }
  const result = schema.safeParse(document.toJS());
  if (!result.success) {
    throw new InputError(`${path} is not valid:`, faultsOf(result.error));
  }
  return result.data;
}
