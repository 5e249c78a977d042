import { z } from 'zod';
import { PARTITIONS } from '#events';
import { agreementSchema, cellSchema, exportSchema } from '#libs/export';
import { ruleSetSchema } from '#libs/protocol';
import { diagnosticsSchema } from './diagnostics/index.js';
import { disagreementSchema } from './disagreements.js';
import { labelerSchema } from './labelers.js';
import { count } from './measures/figures.js';
import { ratesRowSchema } from './measures/rates.js';
import { judgeVerdictSchema } from './verdicts.js';

/** The version of the report's shape. */
export const REPORT_FORMAT = 1;

const batchSchema = exportSchema
  .pick({
    batch: true,
    name: true,
    dataset: true,
    revision: true,
    head: true,
    complete: true,
    sampling: true,
    cells: true,
  })
  .meta({ id: 'ReportedBatch' });

/** What a report or a comparison was made from. */
export const sourcesSchema = z.object({
  format: z.literal(REPORT_FORMAT),
  batches: z.array(batchSchema).describe('Each with its sampling report.'),
  partition: z.enum(PARTITIONS).nullable().describe('The partition that it is limited to.'),
  complete: z.boolean().describe('Whether every sampled pair is resolved.'),
  simulated: z.boolean().describe('Whether a simulated labeler gave any of the answers.'),
  labeled: count,
  omitted: count,
});

const weighedCellSchema = cellSchema
  .omit({ target: true, shortfall: true, tiers: true })
  .extend({ batches: z.array(z.string()) })
  .meta({ id: 'WeighedCell' });

export const reportSchema = sourcesSchema
  .extend({
    rules: ruleSetSchema,
    verdicts: z.array(judgeVerdictSchema),
    rates: z.array(ratesRowSchema),
    agreement: z.array(agreementSchema.extend({ batch: z.string() })),
    diagnostics: diagnosticsSchema,
    disagreements: z.array(disagreementSchema),
    labelers: z.array(labelerSchema),
    cells: z.array(weighedCellSchema).describe('The weights used, once batches are merged.'),
    relabeled: count.describe('Pairs that several batches resolved. The latest label counts.'),
    conflicting: count.describe('Those of them whose verdicts differ.'),
  })
  .meta({ id: 'Report' });

export type Sources = z.infer<typeof sourcesSchema>;
export type Report = z.infer<typeof reportSchema>;
