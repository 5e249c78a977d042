import { z } from 'zod';
import { averageOf, averageSchema, count } from '../measures/figures.js';
import { kappaValue, kappaValueSchema } from '../measures/kappa.js';
import { keyedRatings, rating } from '../measures/ratings.js';
import { paragraph } from '../render/blocks.js';
import { averageRow, type Diagnostic, figuresTable, kappaRow } from './diagnostic.js';

const schema = z.object({
  comparison_disagreement: averageSchema,
  informativeness: kappaValueSchema.describe('Informative, against a judge pass.'),
  informativeness_tied: count,
});

export const triviality = {
  schema,
  measure({ labels }) {
    const comparisons = labels.flatMap((label) => keyedRatings(label, 'comparison'));
    const informative = labels.flatMap((label) => {
      const human = label.fields.informative?.value;
      return typeof human === 'boolean' ? rating(label, label.judge === 'pass', human) : [];
    });
    return {
      comparison_disagreement: averageOf(comparisons, ({ judge, human }) => judge !== human),
      informativeness: kappaValue(informative, [true, false]),
      informativeness_tied: labels.length - informative.length,
    };
  },
  describe: (result) => [
    figuresTable([
      averageRow('Comparisons answered differently', result.comparison_disagreement),
      kappaRow('κ of informativeness against the judge', result.informativeness),
    ]),
    paragraph(`Left out for a tie on informativeness: ${result.informativeness_tied}.`, 'muted'),
  ],
} satisfies Diagnostic<z.infer<typeof schema>>;
