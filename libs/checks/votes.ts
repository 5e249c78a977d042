import { mean } from '#libs/statistics';
import type { Votes } from './scores.js';
import type { Suite } from './suite.js';

export interface FoldedVotes {
  /** Null if the case is unjudged. */
  verdict: 'pass' | 'fail' | null;
  unjudged_reason: string | null;
  score: number | null;
  /** The share of the votes that has the majority's verdict. */
  agreement: number | null;
  /** Some votes pass and others fail. */
  straddles: boolean;
}

/** Keeps rounding from moving a mean such as that of 0.2 and 0.4 off a band's edge. */
function rounded(value: number): number {
  return Number(value.toFixed(12));
}

export function reaches(share: number, floor: number): boolean {
  return rounded(share) >= rounded(floor);
}

function whyUnjudged(passes: number, fails: number, asked: number, floor: number): string | null {
  const majority = Math.max(passes, fails);
  if (majority === 0) {
    return 'the judge gave no score';
  }
  if (passes === fails) {
    return `the votes are tied, ${passes} to ${fails}`;
  }
  const isEnough = 2 * majority > asked && reaches(majority / asked, floor);
  return isEnough ? null : `only ${majority} of ${asked} votes agree`;
}

/** A time when the judge gave no score agrees with no verdict. */
export function foldVotes(votes: Votes, { threshold, min_agreement }: Suite): FoldedVotes {
  const given = votes.filter((vote) => vote !== null);
  const passes = given.filter((vote) => vote >= threshold).length;
  const fails = given.length - passes;
  const reason = whyUnjudged(passes, fails, votes.length, min_agreement ?? 0);
  const majority = passes > fails ? 'pass' : 'fail';

  return {
    verdict: reason === null ? majority : null,
    unjudged_reason: reason,
    score: given.length > 0 ? rounded(mean(given)) : null,
    agreement: given.length > 0 ? Math.max(passes, fails) / votes.length : null,
    straddles: passes > 0 && fails > 0,
  };
}
