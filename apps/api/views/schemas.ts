import { z } from 'zod';
import { ROLES, type RuleSet } from '#events';
import { cellSchema, labelSchema, OMISSION_REASONS, samplingSchema } from '#libs/export';
import { type Exclusion, EXCLUSIONS, ruleSetSchema } from '#libs/protocol';
import { TASK_STATUSES } from '#projections';

export const PAIR_STATUSES = ['resolved', ...OMISSION_REASONS] as const;

const count = z.int().min(0);
const named = { person: z.string(), name: z.string() };
const presence = { active: z.boolean(), away: z.boolean() };
const work = { answers: count, leased: count, laters: count, recusals: count, retractions: count };

export const personSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    role: z.enum(ROLES),
    ...presence,
    added_at: z.string(),
  })
  .meta({ id: 'Person' });

export const datasetSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    conversations: count,
    conclusions: count,
    imported_at: z.string(),
  })
  .meta({ id: 'Dataset' });

export const batchSummarySchema = z
  .object({
    id: z.string(),
    name: z.string().nullable(),
    dataset: z.string(),
    status: z.enum(['open', 'complete', 'closed']),
    created_at: z.string(),
    revision: count.describe('The last event that changed the batch.'),
    responses: count,
    pairs: count,
    resolved: count,
    shortfall_count: count,
  })
  .meta({ id: 'BatchSummary' });

export const shortfallSchema = z
  .object({
    pair: count,
    task: count,
    conclusion_id: z.string(),
    criterion: z.string(),
    page: z.string(),
    tiebreak: z.boolean(),
    open_slots: count,
    lacking: count.describe('How many more labelers it needs than the rules allow at present.'),
    allowed: z.array(z.object(named)),
    excluded: z.array(
      z.object({
        ...named,
        reason: z.enum(Object.keys(EXCLUSIONS) as Exclusion[]),
        explanation: z.string(),
      }),
    ),
  })
  .meta({ id: 'Shortfall' });

const pageProgressSchema = z.object({
  page: z.string(),
  tasks: count,
  tiebreaks: count,
  answers: count,
  remaining: count.describe('Answers that its tasks still need. Answers can create more tasks.'),
  leased: count,
  shortfalls: count,
});

export const batchSchema = batchSummarySchema
  .extend({
    shortfalls: z.array(shortfallSchema).describe('The first 1,000. `/shortfalls` has them all.'),
    one_more_labeler: z
      .object({ shortfalls: count, pairs: count })
      .describe(
        'Of the shortfalls listed, those that one new labeler clears, and the pairs freed.',
      ),
    cells: z.array(cellSchema),
    sampling: samplingSchema,
    criteria: z.array(
      z.object({
        criterion: z.string(),
        pairs: count,
        resolved: count,
        pages: z.array(pageProgressSchema),
      }),
    ),
    people: z.array(z.object({ id: z.string(), name: z.string(), ...presence, ...work })),
    rules: ruleSetSchema,
  })
  .meta({ id: 'Batch' });

const task = {
  task: count,
  page: z.string(),
  group: count.describe('Its serving group. Groups 1 and 2 are blind.'),
  tiebreak: z.boolean(),
  status: z.enum(TASK_STATUSES).describe('`leased`: every slot that lacks an answer is held.'),
  slots: count,
  shortfall: z.boolean(),
};

export const queuedTaskSchema = z
  .object({
    pair: count,
    ...task,
    criterion: z.string(),
    answers: count,
    leased: count,
    labelers: z.array(z.string()).describe('Everybody who has been served it.'),
  })
  .meta({ id: 'QueuedTask' });

export const exposureSchema = z
  .object({
    ...named,
    conversation: z.string().describe("The conversation's identity."),
    conversation_id: z.string().nullable().describe("Its id in this batch's dataset."),
    revision: count,
    at: z.string(),
    cause: z.enum(['served', 'declared']),
    batch: z.string().nullable().describe('That of the task that first exposed it: any batch.'),
    pair: count.nullable(),
    task: count.nullable(),
    page: z.string().nullable(),
  })
  .meta({ id: 'Exposure' });

const { shape: label } = labelSchema;

export const resolutionSchema = labelSchema
  .pick({
    conclusion_id: true,
    conclusion: true,
    criterion: true,
    stratum: true,
    partition: true,
    tier: true,
    judge: true,
    fields: true,
  })
  .extend({ pair: count, status: z.enum(PAIR_STATUSES), human: label.human })
  .meta({ id: 'Resolution' });

const attemptSchema = z.object({
  lease: z.string(),
  ...named,
  status: z.enum(['held', 'answered', 'expired', 'deferred', 'recused', 'revoked', 'retracted']),
  served_at: z.string(),
  answered_at: z.string().nullable(),
  answer: z.unknown(),
  first_answer: z.unknown().describe('What was answered before an amendment, or null.'),
  laters: count,
  reason: z.string().nullable().describe('Why it was recused or retracted.'),
});

export const pairSchema = labelSchema
  .omit({ weight: true })
  .extend({
    ...resolutionSchema.shape,
    conversation_id: z.string(),
    tasks: z.array(
      z.object({
        ...task,
        keys: z.array(count).nullable().describe('The claims or comparisons of a tiebreak.'),
        adjudicates: z.string().nullable().describe('The lease of the response that it judges.'),
        exposes: z.array(z.string()),
        attempts: z.array(attemptSchema),
      }),
    ),
    exposures: z.array(exposureSchema).describe('To the conversations of the pair, in order.'),
    shortfalls: z.array(shortfallSchema),
  })
  .meta({ id: 'Pair' });

export const guidesSchema = z.record(z.string(), z.string()).meta({ id: 'Guides' });

const ownCounts = {
  answers: count.describe('Your answers.'),
  team_answers: count.describe("Everybody's answers to initial tasks."),
  remaining: count.describe(
    'Answers that initial tasks still need. Tiebreaks and adjudications are not counted.',
  ),
};

export const ownProgressSchema = z
  .object({
    ...ownCounts,
    answers_ever: count.describe('Your answers in all batches, finished ones included.'),
    batches: z.array(z.object({ id: z.string(), ...ownCounts })).describe('The open batches.'),
  })
  .meta({ id: 'OwnProgress', description: 'Counts over the open batches.' });

export type BatchView = Omit<z.infer<typeof batchSchema>, 'rules'> & { rules: RuleSet };
export type PersonView = z.infer<typeof personSchema>;
export type DatasetView = z.infer<typeof datasetSchema>;
export type QueuedTask = z.infer<typeof queuedTaskSchema>;
export type BatchSummary = z.infer<typeof batchSummarySchema>;
export type ShortfallView = z.infer<typeof shortfallSchema>;
export type ExposureView = z.infer<typeof exposureSchema>;
export type ResolutionView = z.infer<typeof resolutionSchema>;
export type PairView = z.infer<typeof pairSchema>;
export type OwnProgress = z.infer<typeof ownProgressSchema>;
