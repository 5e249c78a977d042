import { InvalidArgumentError } from 'commander';

export function parseInteger(text: string): number {
  if (!/^-?\d+$/.test(text) || !Number.isSafeInteger(Number(text))) {
    throw new InvalidArgumentError('It must be a whole number.');
  }
  return Number(text);
}

export function parseList(text: string): string[] {
  return text
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);
}

export function integerFrom(least: number, most = Infinity): (text: string) => number {
  return (text) => {
    const value = parseInteger(text);
    if (value < least || value > most) {
      const range = most === Infinity ? `at least ${least}` : `from ${least} to ${most}`;
      throw new InvalidArgumentError(`It must be ${range}.`);
    }
    return value;
  };
}

/** Takes 0.2 or 20%. A bare 20 is refused, because a bare 1 could then mean either. */
export function parseShare(text: string): number {
  const [, digits, percentSign] = /^(\d*\.?\d+) ?(%?)$/.exec(text) ?? [];
  const share = Number(digits) / (percentSign ? 100 : 1);
  if (!(share <= 1)) {
    throw new InvalidArgumentError('It must be a share from 0 to 1, such as 0.2 or 20%.');
  }
  return share;
}

/** For an option that may be given again: its lists add up, and none may be empty. */
export function collectList(text: string, earlier: string[] = []): string[] {
  const items = parseList(text);
  if (items.length === 0) {
    throw new InvalidArgumentError('It must not be empty.');
  }
  return [...earlier, ...items];
}
