import { once } from 'node:events';

/** The exit code of a command that could not do its job. 1 and 2 are findings. */
export const EXIT_FAILED = 3;

/** Users' text must not drive the terminal, so control characters are shown as escapes. */
export function printable(text: string): string {
  return text.replace(
    /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Prints a result on standard output: as JSON for programs, else in words. */
export function printResult<Result>(
  result: Result,
  options: { json?: boolean },
  inWords: (result: Result) => string,
): void {
  const text = options.json ? JSON.stringify(result, null, 2) : printable(inWords(result));
  process.stdout.write(`${text}\n`);
}

/** Prints a remark or a warning on standard error, where it cannot spoil a result. */
export function printNote(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** Writes to standard output without holding a large result in memory. */
export async function printPieces(
  pieces: AsyncIterable<string | Uint8Array> | Iterable<string>,
): Promise<void> {
  for await (const piece of pieces) {
    if (!process.stdout.write(piece)) {
      await once(process.stdout, 'drain');
    }
  }
}
