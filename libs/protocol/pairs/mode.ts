import type { Value } from '#events';

export function countVotes(votes: Value[]): Map<Value, number> {
  const counts = new Map<Value, number>();
  for (const vote of votes) {
    counts.set(vote, (counts.get(vote) ?? 0) + 1);
  }
  return counts;
}

/** The unique plurality, or null for a tie. */
export function uniqueMode(votes: Value[]): Value | null {
  let mode: Value | null = null;
  let most = 0;
  for (const [value, count] of countVotes(votes)) {
    if (count >= most) {
      mode = count > most ? value : null;
      most = count;
    }
  }
  return mode;
}
