import { ratingPatterns } from '#libs/export';
import { Counter } from './counter.js';

/** By pattern of initial ratings: all that inter-labeler agreement is computed from. */
export const ratings = new Counter('ratings', ['units'], ({ resolution }, add) => {
  for (const pattern of ratingPatterns(resolution)) {
    add(pattern, 'units', 1);
  }
});
