import type { Value } from '#events';
import { digestOf, required } from '#libs/protocol';
import type { JudgeLookup } from './judge-lookup.js';

export const DEFAULT_JUDGE_ERROR = 0.05;

export interface Simulation {
  seed: number;
  /** The share of fields, from 0 to 1, on which a labeler departs from the truth. */
  disagreement: number;
  /** The truth mostly follows this judge. Without one, the seed alone picks it. */
  judge?: JudgeLookup;
  /** The share of fields on which the truth departs from the judge. */
  judgeError?: number;
}

/** One labeler's views. They keep no state, so the same question always gets the same answer. */
export class Opinions {
  constructor(
    private readonly simulation: Simulation,
    private readonly labeler: string | number,
  ) {}

  judged(field: string): Value | undefined {
    return this.simulation.judge?.(field);
  }

  /** `about` tells apart several questions on one field, such as two adjudications. */
  vote<Option extends Value>(field: string, options: readonly Option[], about = ''): Option {
    const truth = this.truth(field, options);
    const occasion = [this.labeler, field, about];
    return this.sometimesOther(truth, options, this.simulation.disagreement, occasion);
  }

  /** A number that is this labeler's own, to word a free text by. */
  mark(field: string): number {
    return Math.floor(this.uniform(['mark', this.labeler, field]) * 1_000_000);
  }

  /** The same for every labeler. */
  private truth<Option extends Value>(field: string, options: readonly Option[]): Option {
    const { judgeError = DEFAULT_JUDGE_ERROR } = this.simulation;
    const said = this.judged(field);
    const judged = options.find((option) => option === said);
    return judged === undefined
      ? this.pick(options, [field])
      : this.sometimesOther(judged, options, judgeError, [field]);
  }

  private sometimesOther<Option>(
    usual: Option,
    options: readonly Option[],
    share: number,
    occasion: unknown[],
  ): Option {
    if (this.uniform(['departs', occasion]) >= share) {
      return usual;
    }
    const others = options.filter((option) => option !== usual);
    return this.pick(others, occasion);
  }

  private pick<Option>(options: readonly Option[], occasion: unknown[]): Option {
    const position = Math.floor(this.uniform(['picks', occasion]) * options.length);
    return required(options[position], 'an option');
  }

  private uniform(occasion: unknown[]): number {
    return parseInt(digestOf([this.simulation.seed, occasion]).slice(0, 12), 16) / 2 ** 48;
  }
}
