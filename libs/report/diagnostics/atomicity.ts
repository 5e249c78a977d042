import { z } from 'zod';
import { averageOf, averageSchema } from '../measures/figures.js';
import { fieldRating } from '../measures/ratings.js';
import { decimal } from '../render/words.js';
import { averageRow, type Diagnostic, figuresTable } from './diagnostic.js';

const schema = z.object({ exact_agreement: averageSchema, mean_absolute_error: averageSchema });

export const atomicity = {
  schema,
  measure({ labels }) {
    const counts = labels.map((label) => fieldRating(label, 'count'));
    return {
      exact_agreement: averageOf(counts, ({ judge, human }) => judge === human),
      mean_absolute_error: averageOf(counts, ({ judge, human }) =>
        Math.abs(Number(human) - Number(judge)),
      ),
    };
  },
  describe: (result) => [
    figuresTable([
      averageRow('Same count of claims', result.exact_agreement),
      averageRow('Mean absolute error of the count', result.mean_absolute_error, decimal),
    ]),
  ],
} satisfies Diagnostic<z.infer<typeof schema>>;
