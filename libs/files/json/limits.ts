import { LimitError } from '../input-error.js';

const MIB = 1024 * 1024;

export const MAX_RECORD_CHARACTERS = 16 * MIB;
export const MAX_WRAPPER_CHARACTERS = 64 * MIB;
export const MAX_NESTING_LEVELS = 64;

export function tooLarge(line: number, maxCharacters: number): LimitError {
  return new LimitError(`The record at line ${line} is larger than ${maxCharacters / MIB} MiB.`);
}

export function tooDeep(line: number): LimitError {
  return new LimitError(
    `The record at line ${line} is nested more than ${MAX_NESTING_LEVELS} levels deep.`,
  );
}
