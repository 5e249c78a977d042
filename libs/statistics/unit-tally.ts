import type { Label } from './figures.js';
import { sumOf } from './moments.js';

/** The labels that one item received. Null is a missing label. */
export type Unit = readonly (Label | null)[];

export interface UnitTally {
  /** Each distinct number of labels that a unit has. */
  sizes: Set<number>;
  /** The units with two labels or more. Only these enter the figures below. */
  pairableUnits: number;
  labels: number;
  categories: number;
  /** Ordered pairs of differing labels within a unit, each unit divided by its size less one. */
  disagreementWithin: number;
  /** Ordered pairs of differing labels, whatever their units. */
  disagreementOverall: number;
}

function differingPairs(counts: Map<Label, number>, size: number): number {
  return size ** 2 - sumOf(counts.values(), (count) => count ** 2);
}

function addLabels(counts: Map<Label, number>, labels: Label[]): Map<Label, number> {
  for (const label of labels) {
    counts.set(label, (counts.get(label) ?? 0) + 1);
  }
  return counts;
}

/** The sums from which both Fleiss' κ and Krippendorff's α follow, in one pass. */
export function tallyUnits(units: readonly Unit[]): UnitTally {
  const totals = new Map<Label, number>();
  const tally = { sizes: new Set<number>(), pairableUnits: 0, labels: 0, disagreementWithin: 0 };

  for (const unit of units) {
    const labels = unit.filter((label) => label !== null);
    const size = labels.length;
    tally.sizes.add(size);
    if (size >= 2) {
      tally.pairableUnits += 1;
      tally.labels += size;
      tally.disagreementWithin += differingPairs(addLabels(new Map(), labels), size) / (size - 1);
      addLabels(totals, labels);
    }
  }

  const disagreementOverall = differingPairs(totals, tally.labels);
  return { ...tally, categories: totals.size, disagreementOverall };
}

export function whyAgreementIsUndefined({ pairableUnits, categories }: UnitTally): string | null {
  if (pairableUnits === 0) {
    return 'no item has two labels';
  }
  return categories < 2 ? 'only one category was used' : null;
}
