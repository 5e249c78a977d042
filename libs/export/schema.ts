import { z } from 'zod';
import { PARTITIONS, type RuleSet, TIERS } from '#events';
import { ruleSetSchema } from '#libs/protocol';

/** The version of the export's shape. */
export const EXPORT_FORMAT = 1;

const count = z.int().min(0);
const value = z.union([z.string(), z.number(), z.boolean()]);
const time = z.string().regex(/^\d{4}-\d\d-\d\dT[\d:.]+Z$/, 'must be an ISO 8601 time in UTC');
const verdict = z
  .enum(['pass', 'fail'])
  .nullable()
  .describe('Null for a rubric, which has no pass condition.');
const level = z.union([z.string(), z.number()]);
const choices = z.array(z.object({ offered: level, value: level }));
const tierCounts = z.object({ eligible: count, selected: count });
const place = { criterion: z.string(), stratum: z.string(), partition: z.enum(PARTITIONS) };

export const cellSchema = z
  .object({
    ...place,
    population: count,
    target: count,
    sampled: count,
    resolved: count,
    shortfall: count,
    weight: z.number().positive().nullable(),
    tiers: z.object({ primary: tierCounts, coarse: tierCounts }).nullable(),
  })
  .meta({ id: 'Cell' });

export const fieldsSchema = z
  .record(
    z.string(),
    z.object({ value: value.nullable(), votes: z.array(z.object({ value, count })) }),
  )
  .meta({
    id: 'Fields',
    description:
      'Each mode with its votes: verdict; status and anchor; count; claim_count and claim.<key>; ' +
      'informative and comparison.<key>; label.',
  });

export const responseSchema = z
  .object({
    lease: z.string(),
    labeler: z.string(),
    kind: z.string(),
    answer: z.unknown(),
    values: z
      .record(z.string(), value)
      .nullable()
      .describe(
        'What it votes for, by field. An adjudication votes through the response it judges.',
      ),
    adjudicates: z.string().nullable().describe('The lease of the response that it judges.'),
    verdict: z.string().nullable().describe("Its adjudicator's verdict, if it needed one."),
    standing: z.enum(['counted', 'retracted', 'void', 'surplus']),
    served_at: time,
    answered_at: time,
    amended: z.boolean(),
    tiebreak: z.boolean(),
    temporal_override: z.boolean(),
    adjudicated_by_coauthor: z.boolean(),
  })
  .meta({ id: 'Response' });

const pair = {
  conclusion_id: z.string(),
  conclusion: z.string(),
  source_indices: z.array(count).describe('The positions of the cited messages, ascending.'),
  ...place,
  tier: z.enum(TIERS).nullable(),
  judge: verdict,
  judge_output: z.unknown().describe("The dataset's judge output for this criterion."),
  judge_values: z.array(value).describe("The judge's counterpart of the scored fields."),
  conversation: z.string().describe("The source conversation's identity."),
  content: z.string().describe("The digest of that identity and the conclusion's text."),
  comparisons: z.array(z.string()).nullable().describe("The comparison conversations' identities."),
  swapped: z
    .boolean()
    .optional()
    .describe('Whether two outputs were shown the other way round. `fields` and `values` undo it.'),
  fields: fieldsSchema,
  responses: z.array(responseSchema),
};

export const labelSchema = z
  .object({ ...pair, weight: z.number().positive(), human: verdict })
  .meta({ id: 'Label' });

export const OMISSION_REASONS = [
  'routing_shortfall',
  'awaiting_answers',
  'awaiting_adjudication',
  'tied',
] as const;

export const omittedSchema = z
  .object({ ...pair, reason: z.enum(OMISSION_REASONS) })
  .meta({ id: 'Omitted' });

export const agreementSchema = z
  .object({
    judgment: z.string(),
    statistic: z.enum(['fleiss', 'krippendorff']),
    value: z.number().nullable(),
    reason: z.string().nullable().describe('Why the value is null.'),
    status: z.enum(['pending', 'pass', 'fix the guide and relabel']),
    units: count,
    raw_agreement: z.number().nullable(),
    single_adjudicator_share: z.number().nullable(),
  })
  .meta({ id: 'Agreement' });

export const samplingSchema = z
  .object({
    seed: z.int(),
    n: count,
    responses: count,
    criteria: z.array(z.string()),
    pilot: z.array(z.string()).nullable(),
    left_out: z.array(z.string()),
    ineligible: z.array(z.object({ criterion: z.string(), reason: z.string(), count })),
    moved: z.array(z.object({ criterion: z.string(), count })),
    rubric: z
      .object({
        name: z.string(),
        digest: z.string(),
        question_digest: z.string(),
        overlap: count,
        choices,
        swapped_choices: choices.nullable(),
      })
      .optional()
      .describe('Given for a batch that labels a rubric.'),
  })
  .meta({ id: 'Sampling' });

export const exportSchema = z
  .object({
    format: z.literal(EXPORT_FORMAT),
    batch: z.string(),
    name: z.string().nullable(),
    dataset: z.string(),
    revision: count,
    head: z.string(),
    rules: ruleSetSchema,
    complete: z.boolean(),
    partition: z.enum(PARTITIONS).nullable().describe('The partition that it is limited to.'),
    sampling: samplingSchema,
    scope: z.array(z.string()).describe('Short content digests of all conclusions sampled from.'),
    cells: z.array(cellSchema),
    labels: z.array(labelSchema),
    omitted: z.array(omittedSchema),
    labelers: z.array(
      z.object({
        id: z.string(),
        name: z.string(),
        answers: count,
        laters: count,
        recusals: count,
      }),
    ),
    agreement: z.array(agreementSchema),
  })
  .meta({ id: 'Export' });

export type Cell = z.infer<typeof cellSchema>;
export type Fields = z.infer<typeof fieldsSchema>;
export type ExportedResponse = z.infer<typeof responseSchema>;
export type Label = z.infer<typeof labelSchema>;
export type Omitted = z.infer<typeof omittedSchema>;
export type Agreement = z.infer<typeof agreementSchema>;
export type Sampling = z.infer<typeof samplingSchema>;
export type Export = Omit<z.infer<typeof exportSchema>, 'rules'> & {
  rules: RuleSet;
};
