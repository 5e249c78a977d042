/** Each rater's items: the first `overlap` go to everyone, and the rest are shared out in turn. */
export function shareOut<Item>(
  sample: readonly Item[],
  raters: readonly string[],
  overlap: number,
): { rater: string; items: Item[] }[] {
  return raters.map((rater, turn) => ({
    rater,
    items: sample.filter(
      (_, index) => index < overlap || (index - overlap) % raters.length === turn,
    ),
  }));
}
