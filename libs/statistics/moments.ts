export function sumOf<Item>(items: Iterable<Item>, valueOf: (item: Item) => number): number {
  let total = 0;
  for (const item of items) {
    total += valueOf(item);
  }
  return total;
}

/** The mean of one or more values. Summing offsets keeps the mean of equal values exact. */
export function mean(values: readonly number[]): number {
  const origin = values[0] ?? 0;
  return origin + sumOf(values, (value) => value - origin) / values.length;
}

export function sumOfSquaredDeviations(values: readonly number[]): number {
  const center = mean(values);
  return sumOf(values, (value) => (value - center) ** 2);
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}
