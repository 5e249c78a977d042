import { seededRandom } from '#libs/statistics';

export class Dice {
  readonly uniform: () => number;

  constructor(seed: number) {
    this.uniform = seededRandom(seed);
  }

  chance(probability: number) {
    return this.uniform() < probability;
  }

  /** Both ends included. */
  between(low: number, high: number) {
    return low + Math.floor(this.uniform() * (high - low + 1));
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)];
  }

  /** Up to `count` distinct items. */
  some<Item>(items: readonly Item[], count: number): Item[] {
    const rest = [...items];
    return Array.from(
      { length: Math.min(count, rest.length) },
      () => rest.splice(this.between(0, rest.length - 1), 1)[0],
    );
  }

  weighted<Item>(items: readonly Item[], weightOf: (item: Item) => number): Item {
    let rest = this.uniform() * items.reduce((sum, item) => sum + weightOf(item), 0);
    return items.find((item) => (rest -= weightOf(item)) < 0) ?? items[0];
  }
}
