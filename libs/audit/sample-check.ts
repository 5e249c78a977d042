import { isDeepStrictEqual } from 'node:util';
import type { PopulationEntry, RuleSet, Sample } from '#events';
import { drawSample, EarlierPartitions, RULES_VERSION } from '#libs/protocol';

/** Draws each batch's sample again, from its population and seed and the batches before it. */
export class SampleCheck {
  redrawn = 0;
  /** Those that another version of the rules drew, and that this one draws differently. */
  notRepeatable = 0;
  private readonly earlier = new EarlierPartitions();

  /** What is wrong with the sample, if anything. */
  check({ header, pairs }: Sample, population: PopulationEntry[], rules: RuleSet) {
    const drawn = drawSample({ population, plan: header, rules, earlier: this.earlier });
    pairs.forEach((pair) => this.earlier.add(pair));

    if (!isDeepStrictEqual(header.rules, rules)) {
      return 'The sample was drawn under other rules than those in force.';
    }

    const difference = differenceFrom(drawn, { header, pairs });
    if (difference !== undefined && rules.version !== RULES_VERSION) {
      this.notRepeatable += 1;
      return undefined;
    }

    this.redrawn += 1;
    return difference;
  }
}

function differenceFrom(drawn: ReturnType<typeof drawSample>, { header, pairs }: Sample) {
  if (!isDeepStrictEqual(pairs, drawn.pairs)) {
    const first = pairs.findIndex((pair, at) => !isDeepStrictEqual(pair, drawn.pairs[at]));
    return `Seed ${header.seed} draws another sample, from pair ${first < 0 ? pairs.length : first} on.`;
  }

  const wrong = (['cells', 'ineligible', 'moved'] as const).find(
    (part) => !isDeepStrictEqual(header[part], drawn[part]),
  );
  return wrong && `The sampling report's "${wrong}" are not those of the population.`;
}
