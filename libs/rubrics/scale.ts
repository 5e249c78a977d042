import { InputError } from '#libs/files';
import type { KappaScale } from '#libs/statistics';
import { labelKey, parseBoolean } from './input/spellings.js';
import type { Level, Rubric } from './rubric.js';

/** Makes the function that reads a label as one of the rubric's levels, or null if it is none. */
export function labelParser({ scale, levels }: Rubric): (value: unknown) => Level | null {
  if (scale === 'binary') {
    return (value) => {
      const isYes = parseBoolean(value);
      return isYes === null ? null : Number(isYes);
    };
  }

  const byKey = new Map(levels.map((level) => [labelKey(level), level]));
  return (value) => byKey.get(labelKey(value)) ?? null;
}

export function describeLevels({ scale, levels }: Rubric): string {
  return scale === 'binary' ? 'yes or no (or 1/0, pass/fail, true/false)' : levels.join(', ');
}

export function kappaScale({ scale, levels }: Pick<Rubric, 'scale' | 'levels'>): KappaScale {
  return { levels, weighting: scale === 'ordinal' ? 'quadratic' : 'none' };
}

/** What a level counts in a mean: itself or, if the levels are words, its position from 0. */
export function levelValue({ levels }: Pick<Rubric, 'levels'>): (level: Level) => number {
  const areNumbers = levels.every((level) => typeof level === 'number');
  return (level) => (areNumbers ? Number(level) : levels.indexOf(level));
}

/** Makes the function that gives a label's meaning had two outputs stood the other way round. */
export function labelSwapper(rubric: Rubric): (level: Level) => Level {
  const { levels, when_swapped: whenSwapped } = rubric;
  if (whenSwapped === 'keep') {
    return (level) => level;
  }

  const mirror = (level: Level) => levels.at(-1 - levels.indexOf(level)) ?? level;
  const [first, second] = ['first', 'second'].map(labelParser(rubric));
  if (first != null && second != null) {
    const opposites = new Map([
      [first, second],
      [second, first],
    ]);
    if (rubric.scale === 'nominal') {
      return (level) => opposites.get(level) ?? level;
    }
    if (mirror(first) === second) {
      return mirror;
    }
    throw new InputError('The levels "first" and "second" must mirror each other on the scale.');
  }

  if (whenSwapped === 'mirror') {
    return mirror;
  }
  throw new InputError(
    'Side-by-side outputs are shown in random order, so the rubric must say what a swap does to ' +
      'a label. Add "when_swapped: mirror" if the question asks which output is better, or ' +
      '"when_swapped: keep" if the order makes no difference to the answer.',
  );
}
