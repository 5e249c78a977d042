import { z } from 'zod';
import { InputError } from '#libs/files';
import { count, totalWeight } from './figures.js';
import type { Rating } from './ratings.js';

export const matrixSchema = z
  .object({
    levels: z.array(z.string()),
    raw: z.array(z.array(count)),
    weighted: z.array(z.array(z.number())),
  })
  .meta({ id: 'Matrix', description: "Rows are the judge's levels, and columns the labelers'." });

export type Matrix = z.infer<typeof matrixSchema>;

export function confusionMatrix(ratings: Rating[], levels: readonly string[]): Matrix {
  const cells = levels.map(() => levels.map((): Rating[] => []));
  for (const each of ratings) {
    const [judge, human] = [String(each.judge), String(each.human)];
    const cell = cells[levels.indexOf(judge)]?.[levels.indexOf(human)];
    if (!cell) {
      throw new InputError(
        `An export sets "${judge}" against "${human}", where each is one of ${levels.join(', ')}.`,
      );
    }
    cell.push(each);
  }

  return {
    levels: [...levels],
    raw: cells.map((row) => row.map((cell) => cell.length)),
    weighted: cells.map((row) => row.map(totalWeight)),
  };
}
