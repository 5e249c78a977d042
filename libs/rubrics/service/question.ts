import type { RubricPlan } from '#events';
import { InputError, withSortedKeys } from '#libs/files';
import { digestOf } from '#libs/protocol';
import { criteriaInWords, type Level, type Rubric, rubricDigest, rubricName } from '../rubric.js';
import { labelSwapper } from '../scale.js';

const MAX_LEVEL_CHARACTERS = 100;

/** Of all that gives a person's label its meaning. The judge and the version are no part of it. */
export function questionDigest(rubric: Rubric): string {
  const { question, criteria, scale, levels, when_swapped } = rubric;
  return digestOf(withSortedKeys({ question, criteria, scale, levels, when_swapped }));
}

function offered({ scale }: Rubric, level: Level): Level {
  if (scale !== 'binary') {
    return level;
  }
  return level === 1 ? 'yes' : 'no';
}

/** What a labeler is told of the rubric. */
export function askedBy(rubric: Rubric) {
  return {
    question: rubric.question.trim(),
    criteria: criteriaInWords(rubric),
    levels: rubric.levels.map((level) => offered(rubric, level)),
  };
}

export function rubricPlan(rubric: Rubric, overlap: number, isSideBySide: boolean): RubricPlan {
  if (rubric.levels.some((level) => String(level).length > MAX_LEVEL_CHARACTERS)) {
    throw new InputError(`In a batch, a level has at most ${MAX_LEVEL_CHARACTERS} characters.`);
  }

  const choices = (meaning: (level: Level) => Level) =>
    rubric.levels.map((level) => ({ offered: offered(rubric, level), value: meaning(level) }));
  return {
    name: rubricName(rubric),
    digest: rubricDigest(rubric),
    question_digest: questionDigest(rubric),
    overlap,
    choices: choices((level) => level),
    swapped_choices: isSideBySide ? choices(labelSwapper(rubric)) : null,
  };
}
