import { z } from 'zod';
import { forEachRecord, quote } from '#libs/files';
import { idField, optional } from '#libs/rubrics';
import { scoreField } from './suite.js';

/** One score for each time the judge was asked. Null is a time when it gave none. */
export type Votes = (number | null)[];
export type Scores = Map<string, Votes>;

const recordSchema = z.object({
  case_id: idField,
  scores: z.preprocess(
    (value) => (value === undefined ? value : [value ?? []].flat()),
    z.array(optional(scoreField), 'is missing'),
  ),
});

export async function readScores(path: string): Promise<Scores> {
  const scores: Scores = new Map();

  await forEachRecord(path, recordSchema, (record) => {
    if (scores.has(record.case_id)) {
      const id = quote(record.case_id);
      return { field: 'case_id', message: `${id} comes twice; put all its scores on one line` };
    }
    scores.set(record.case_id, record.scores);
    return null;
  });
  return scores;
}
