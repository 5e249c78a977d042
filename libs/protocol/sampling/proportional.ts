import { seededRandom } from '#libs/statistics';

export interface Sampled<Item> {
  item: Item;
  /** Whether side-by-side outputs are shown the other way round. */
  swapped: boolean;
}

function compareText(left: string, right: string): number {
  return Number(left > right) - Number(left < right);
}

function shuffled<Item>(items: Item[], random: () => number): Item[] {
  return items
    .map((item) => ({ item, rank: random() }))
    .sort((left, right) => left.rank - right.rank)
    .map(({ item }) => item);
}

/**
 * A sample in random order, in proportion to each stratum, whatever the order of `items`. Taking
 * every k-th item of the shuffled strata gives each item exactly the same chance, even in a stratum
 * too small for a place of its own, so the sample needs no weights.
 */
export function sampleItems<Item extends { run_id: string; stratum: string | null }>(
  items: readonly Item[],
  { size, seed }: { size: number; seed: number },
): Sampled<Item>[] {
  const random = seededRandom(seed);
  const byId = items.toSorted((left, right) => compareText(left.run_id, right.run_id));
  const byStratum = shuffled(byId, random).sort((left, right) =>
    compareText(left.stratum ?? '', right.stratum ?? ''),
  );

  const start = Math.floor(random() * items.length);
  const drawn = byStratum.filter((_, index) => (start + index * size) % items.length < size);
  return shuffled(drawn, random).map((item) => ({ item, swapped: random() < 0.5 }));
}
