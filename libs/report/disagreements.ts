import { z } from 'zod';
import { labelSchema } from '#libs/export';
import { type Group, shownItems } from './evidence/groups.js';

const verdict = labelSchema.shape.judge.unwrap();

export const disagreementSchema = labelSchema
  .pick({
    criterion: true,
    partition: true,
    tier: true,
    conclusion_id: true,
    conclusion: true,
    weight: true,
    fields: true,
    judge_output: true,
  })
  .extend({ batch: z.string(), judge: verdict, human: verdict })
  .meta({ id: 'Disagreement' });

export type Disagreement = z.infer<typeof disagreementSchema>;

export function disagreementOf(label: Disagreement): Disagreement {
  return {
    criterion: label.criterion,
    partition: label.partition,
    tier: label.tier,
    batch: label.batch,
    conclusion_id: label.conclusion_id,
    conclusion: label.conclusion,
    weight: label.weight,
    judge: label.judge,
    human: label.human,
    fields: label.fields,
    judge_output: label.judge_output,
  };
}

export function disagreementsOf(group: Group): Disagreement[] {
  const wrong = group.labels.filter(({ judge, human }) => judge !== human);
  return shownItems(group, wrong.map(disagreementOf)) ?? [];
}
