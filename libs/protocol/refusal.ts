/** A command that the rules do not allow. Nothing has changed. */
export class Refusal extends Error {
  constructor(
    readonly kind: 'invalid' | 'unknown' | 'conflict',
    /** Stable, for programs. */
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function conflict(code: string, message: string): Refusal {
  return new Refusal('conflict', code, message);
}

export function notFound(thing: string, id: string): Refusal {
  return new Refusal('unknown', `${thing}_not_found`, `There is no ${thing} "${id}".`);
}

/** For what a sound log always provides: its absence is a fault in the log or in this code. */
export function required<Thing>(thing: Thing | undefined | null, name: string): Thing {
  if (thing === undefined || thing === null) {
    throw new Error(`Expected ${name}, and found none.`);
  }
  return thing;
}
