/** The normal quantile of every interval here: two-sided, 95%. */
export const Z_95 = 1.959963984540054;

/** A statistic's value, or null and the reason why it has none. */
export interface Figure {
  value: number | null;
  reason: string | null;
}

/** A 95% interval, or nulls and the reason why there is none. */
export interface Interval {
  low: number | null;
  high: number | null;
  reason: string | null;
}

export type Label = string | number | boolean;

export function figure(value: number): Figure {
  return { value, reason: null };
}

export function noFigure(reason: string): Figure {
  return { value: null, reason };
}

export function noInterval(reason: string): Interval {
  return { low: null, high: null, reason };
}
