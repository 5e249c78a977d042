import { pascalCase } from 'es-toolkit/string';
import { z } from 'zod';
import { PAGES } from '#libs/protocol';

export const taskSchema = z
  .union(
    PAGES.map(({ kind, shown }) =>
      z
        .object({
          lease: z.string(),
          kind: z.literal(kind),
          batch: z.string(),
          expires_at: z.string(),
          ...shown.shape,
        })
        .meta({ id: `${pascalCase(kind)}Task` }),
    ),
  )
  .meta({ id: 'Task' });

export const answerSchema = z
  .union(PAGES.map(({ kind, answer }) => answer.meta({ id: `${pascalCase(kind)}Answer` })))
  .describe("The answer to the lease's kind of task.");

export const nextSchema = z
  .object({
    task: taskSchema.nullable(),
    reason: z.enum(['finished', 'waiting', 'ineligible']).optional().describe('Why there is none.'),
  })
  .meta({ id: 'Next' });

export const latestAnswerSchema = z
  .object({
    task: taskSchema.nullable().describe('Null unless the latest answer can still be amended.'),
    answer: z.unknown(),
    reason: z.string().nullable().describe('Why it cannot be.'),
  })
  .meta({ id: 'LatestAnswer' });

export const heartbeatSchema = z.object({ expires_at: z.string() });

export type TaskPage = z.infer<typeof taskSchema>;
export type Next = z.infer<typeof nextSchema>;
export type LatestAnswer = z.infer<typeof latestAnswerSchema>;
export type Heartbeat = z.infer<typeof heartbeatSchema>;
