import { z } from 'zod';
import { diagnosticsSchema } from '../diagnostics/index.js';
import { disagreementSchema } from '../disagreements.js';
import { placeSchema } from '../evidence/groups.js';
import { count, figure, intervalSchema, weightedRateSchema } from '../measures/figures.js';
import { kappaValueSchema } from '../measures/kappa.js';
import { sourcesSchema } from '../schema.js';
import { LEFT_OUT_REASONS } from './rescore.js';

const scoreSchema = z
  .object({
    accuracy: figure.describe('The weighted share of verdicts that equal the human one.'),
    false_pass: weightedRateSchema,
    false_fail: weightedRateSchema,
    kappa: kappaValueSchema,
  })
  .meta({ id: 'RunScore' });

const rowSchema = placeSchema
  .extend({
    compared: count,
    left_out: z.record(z.enum(LEFT_OUT_REASONS), count),
    covered_share: figure.describe(
      'The share of the population that the compared labels stand for.',
    ),
    first: scoreSchema,
    second: scoreSchema,
    fixed: count.describe('Labels that only the second run got right.'),
    broken: count.describe('Labels that only the first run got right.'),
    mcnemar_p: figure.describe('Exact and two-sided. It ignores weights, so it names no winner.'),
    difference: intervalSchema
      .extend({ value: figure })
      .describe("The second run's accuracy less the first's, weighted and paired."),
    winner: z.enum(['first', 'second']).nullable().describe('Null while the interval holds 0.'),
  })
  .meta({ id: 'ComparedRuns' });

const changeSchema = disagreementSchema
  .extend({ first_judge_output: z.unknown() })
  .meta({ id: 'ChangedVerdict', description: "judge and judge_output are the second run's." });

export const comparisonSchema = sourcesSchema
  .extend({
    results: z.array(rowSchema),
    fixed: z.array(changeSchema),
    broken: z.array(changeSchema),
    diagnostics: diagnosticsSchema.describe("The second run's."),
  })
  .meta({ id: 'Comparison' });

export type Score = z.infer<typeof scoreSchema>;
export type ComparisonRow = z.infer<typeof rowSchema>;
export type Change = z.infer<typeof changeSchema>;
export type Comparison = z.infer<typeof comparisonSchema>;
