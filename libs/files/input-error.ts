/** One thing wrong with a user's input, and where it is. */
export interface Fault {
  line?: number;
  field?: string;
  message: string;
}

export function describeFault({ line, field, message }: Fault): string {
  const place = [line === undefined ? '' : `line ${line}`, field ?? ''].filter(Boolean).join(', ');
  return place ? `${place}: ${message}` : message;
}

/** Input that the user must correct. The message names the cause, and each fault its place. */
export class InputError extends Error {
  constructor(
    readonly summary: string,
    readonly faults: Fault[] = [],
  ) {
    super([summary, ...faults.map((fault) => `  ${describeFault(fault)}`)].join('\n'));
  }
}

/** Input past one of the stated limits. */
export class LimitError extends InputError {}
