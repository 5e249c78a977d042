import type { Fault } from '../input-error.js';
import { MAX_NESTING_LEVELS, tooDeep } from './limits.js';

export type JsonObject = Record<string, unknown>;

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) {
    count += 1;
  }
  return count;
}

/** Walks the whole value, and so also enforces the nesting limit. */
function holdsRoundedInteger(value: unknown, level: number, line: number): boolean {
  if (typeof value !== 'object' || value === null) {
    return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
  }
  if (level > MAX_NESTING_LEVELS) {
    throw tooDeep(line);
  }

  let found = false;
  for (const member of Array.isArray(value) ? value : Object.values(value)) {
    found = (typeof member !== 'string' && holdsRoundedInteger(member, level + 1, line)) || found;
  }
  return found;
}

function quoteLongInteger(token: string): string {
  return /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token;
}

/** Parses a text that opens with a brace. An integer that a number would round becomes its digits. */
export function parseObject(text: string, line: number): JsonObject | SyntaxError {
  let value: JsonObject;
  try {
    value = JSON.parse(text) as JsonObject;
  } catch (error) {
    return new SyntaxError((error as Error).message);
  }
  return holdsRoundedInteger(value, 1, line)
    ? (JSON.parse(text.replace(STRING_OR_NUMBER, quoteLongInteger)) as JsonObject)
    : value;
}

export function syntaxFault(error: SyntaxError, text: string, firstLine: number): Fault {
  const [, cause = error.message, position = 0] =
    /^(.*?)(?: in JSON)? at position (\d+)/.exec(error.message) ?? [];
  return {
    line: firstLine + countLineBreaks(text.slice(0, Number(position))),
    message: `broken JSON: ${cause.replace(/\s+/g, ' ')}`,
  };
}
