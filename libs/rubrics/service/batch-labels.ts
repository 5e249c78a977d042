import type { Export } from '#libs/export';
import { InputError } from '#libs/files';
import { countVotes } from '#libs/protocol';
import { sumOf } from '#libs/statistics';
import type { HumanLabels, HumanRun, Rating } from '../human-labels.js';
import { foldName } from '../input/spellings.js';
import { type Rubric, rubricName } from '../rubric.js';
import { questionDigest } from './question.js';

type Entry = Export['labels' | 'omitted'][number];

function checkQuestion({ batch, sampling }: Export, rubric: Rubric): number {
  if (!sampling.rubric) {
    throw new InputError(`Batch ${batch} labels no rubric. Use "falinks report" for it.`);
  }
  if (sampling.rubric.question_digest !== questionDigest(rubric)) {
    throw new InputError(
      `Batch ${batch} was labeled under ${sampling.rubric.name}, whose question, criteria or ` +
        `scale differ from those of this ${rubricName(rubric)}. Label a new batch for it.`,
    );
  }
  return sampling.rubric.overlap;
}

/** Two people of one name stay two raters. */
function raterNames({ labelers }: Export): Map<string, string> {
  const namesakes = countVotes(labelers.map(({ name }) => foldName(name)));
  return new Map(
    labelers.map(({ id, name }) => {
      const rater = foldName(name);
      return [id, namesakes.get(rater) === 1 ? rater : `${rater} (${id})`];
    }),
  );
}

/** A tiebreak is asked for only where people differ, so it would lower the raters' own κ. */
function ratingsOf({ responses }: Entry, names: Map<string, string>): Rating[] {
  return responses.flatMap(({ labeler, values, standing, tiebreak }) => {
    const label = values?.label;
    const counts = standing === 'counted' && !tiebreak;
    return counts && label !== undefined && typeof label !== 'boolean'
      ? { rater: names.get(labeler) ?? labeler, label }
      : [];
  });
}

/** A batch's labels, as its sheet would give them. Runs that are still tied count like any other. */
export function labelsOfBatch(exported: Export, rubric: Rubric): HumanLabels {
  const overlap = checkQuestion(exported, rubric);
  const names = raterNames(exported);
  const runs = [...exported.labels, ...exported.omitted].map((entry): HumanRun => ({
    runId: entry.conclusion_id,
    weight: 1,
    stratum: '',
    ratings: ratingsOf(entry, names),
  }));

  const given = sumOf(runs, ({ ratings }) => ratings.length);
  if (given === 0) {
    throw new InputError(`The export of batch ${exported.batch} holds no labels yet.`);
  }
  const asked = runs.length + Math.min(overlap, runs.length);
  return { runs, unknownAliases: 0, unlabeledRows: asked - given, duplicateRows: 0 };
}
