const BOOLEANS = new Map([
  ...['1', 'yes', 'y', 'pass', 'true'].map((word) => [word, true] as const),
  ...['0', 'no', 'n', 'fail', 'false'].map((word) => [word, false] as const),
]);

export function foldName(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();
}

/** A number with a decimal point or comma. `1,250` could be either of two, so it is null. */
export function parseNumber(text: string): number | null {
  const plain = foldName(text).replace('\u2212', '-');
  const isNumber = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/.test(plain);
  const isAmbiguous = /^[+-]?[1-9]\d{0,2},\d{3}$/.test(plain);
  const value = Number(plain.replace(',', '.'));
  return isNumber && !isAmbiguous && Number.isFinite(value) ? value : null;
}

/** One spelling for all the ways to write a label: `Good` and `good`, `1.0` and `1`. */
export function labelKey(value: unknown): string | null {
  if (typeof value === 'string') {
    return String(parseNumber(value) ?? foldName(value));
  }
  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : null;
}

export function parseBoolean(value: unknown): boolean | null {
  return BOOLEANS.get(labelKey(value) ?? '') ?? null;
}
