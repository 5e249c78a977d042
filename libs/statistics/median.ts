import { type Figure, figure, noFigure } from './figures.js';

/** The quantile of one or more sorted values, interpolated between neighbours. */
export function quantileOfSorted(sorted: ArrayLike<number>, share: number): number {
  const position = (sorted.length - 1) * share;
  const below = sorted[Math.floor(position)] ?? 0;
  const above = sorted[Math.ceil(position)] ?? 0;
  return below + (above - below) * (position % 1);
}

export function median(values: readonly number[]): Figure {
  if (values.length === 0) {
    return noFigure('there are no values');
  }
  return figure(quantileOfSorted(Float64Array.from(values).sort(), 0.5));
}
