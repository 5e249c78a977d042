/** The p-value of the exact two-sided McNemar test, from the two discordant counts. */
export async function mcnemar(onlyFirst: number, onlySecond: number): Promise<number> {
  if (Math.abs(onlyFirst - onlySecond) <= 1) {
    return 1;
  }

  // mathjs is slow to load, so only the callers of this test pay for it.
  const { lgamma } = await import('mathjs/number');
  const total = onlyFirst + onlySecond;
  const fewer = Math.min(onlyFirst, onlySecond);
  const logLargestTerm =
    lgamma(total + 1) - lgamma(fewer + 1) - lgamma(total - fewer + 1) - total * Math.LN2;

  // The tail is summed relative to its largest term, which alone may be too small for a double.
  let tail = 0;
  let term = 1;
  for (let count = fewer; count >= 0 && term > 0; count -= 1) {
    tail += term;
    term *= count / (total - count + 1);
  }
  return Math.min(1, Math.exp(logLargestTerm + Math.log(2 * tail)));
}
