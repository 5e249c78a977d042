import { z } from 'zod';
import { DECONTEXTUALITY_VERDICTS } from '#libs/protocol';
import type { WeighedLabel } from '../evidence/merge.js';
import { confusionMatrix, type Matrix, matrixSchema } from '../measures/matrix.js';
import { fieldRating } from '../measures/ratings.js';
import type { Diagnostic } from './diagnostic.js';

const schema = z.object({
  pooled: matrixSchema,
  strata: z.array(z.object({ stratum: z.string(), matrix: matrixSchema })),
});

function matrixOf(labels: WeighedLabel[]): Matrix {
  const ratings = labels.map((label) => fieldRating(label, 'verdict'));
  return confusionMatrix(ratings, DECONTEXTUALITY_VERDICTS);
}

export const decontextuality = {
  schema,
  measure: ({ labels }) => ({
    pooled: matrixOf(labels),
    strata: ['pass', 'fail'].map((stratum) => ({
      stratum,
      matrix: matrixOf(labels.filter((label) => label.stratum === stratum)),
    })),
  }),
  overview: ({ pooled }) => ({ title: 'verdicts', matrix: pooled }),
  describe: ({ pooled, strata }) => [
    {
      kind: 'heat_maps',
      maps: [
        { title: 'Pooled', matrix: pooled },
        ...strata.map(({ stratum, matrix }) => ({ title: `Stratum: ${stratum}`, matrix })),
      ],
    },
  ],
} satisfies Diagnostic<z.infer<typeof schema>>;
