import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** Uniform draws from [0, 1) that the seed's low 32 bits fix. */
export function seededRandom(seed: number): () => number {
  const generator = xoroshiro128plus(seed);
  // Without a jump, neighbouring seeds begin with nearly the same draws.
  generator.jump();
  return () => uniformFloat64(generator);
}
