import { z } from 'zod';
import { PARTITIONS, TIERS } from '#events';
import { cellSchema, samplingSchema } from '#libs/export';

const count = z.int().min(0);

export const forecastSchema = z
  .object({
    pairs: count,
    cells: z.array(cellSchema.omit({ resolved: true })),
    sampling: samplingSchema,
    workload: z
      .object({
        tasks: count.describe('Initial tasks.'),
        answers: count.describe('Their responses and adjudications, before any tiebreak.'),
        conversation_reads: count,
        hours: z.number().describe("A rough estimate of all labelers' time together."),
      })
      .describe('As if every temporal response stated a time, and so needed an adjudication.'),
    intervals: z.array(
      z.object({
        criterion: z.string(),
        partition: z.enum(PARTITIONS),
        tier: z.enum(TIERS).nullable(),
        rate: z.enum(['false_pass', 'false_fail']),
        n: count,
        n_eff: z.number(),
        high_with_no_errors: z.number().nullable(),
        width_at_10_percent: z.number().nullable(),
        width_at_50_percent: z.number().nullable(),
      }),
    ),
    exposure: z
      .array(z.object({ person: z.string(), name: z.string(), conversations: count, pairs: count }))
      .describe('Labelers who have seen sampled sources, and the pairs they cannot answer blind.'),
    roster: z.object({
      active: count,
      minimum: count,
      recommended: count,
      blocked_pairs: count.describe('Pairs with too few unexposed labelers for their blind page.'),
      at_risk_pairs: count.describe('Other pairs with too few to break every tie.'),
      outlook: z.enum(['likely', 'unlikely', 'impossible']).describe('Whether it can finish.'),
      advice: z.string(),
    }),
  })
  .meta({ id: 'Plan' });

export type Forecast = z.infer<typeof forecastSchema>;
