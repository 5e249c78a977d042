import { z } from 'zod';
import { labelSchema } from '#libs/export';
import { type Group, itemOf, shownItems } from './evidence/groups.js';

export const disagreementSchema = labelSchema
  .pick({
    criterion: true,
    partition: true,
    tier: true,
    conclusion_id: true,
    conclusion: true,
    weight: true,
    judge: true,
    human: true,
    fields: true,
    judge_output: true,
  })
  .extend({ batch: z.string() })
  .meta({ id: 'Disagreement' });

export type Disagreement = z.infer<typeof disagreementSchema>;

export function disagreementOf(label: Disagreement): Disagreement {
  const { criterion, partition, tier, batch, weight, judge, human, fields, judge_output } = label;
  const place = { criterion, partition, tier, batch };
  return { ...place, ...itemOf(label), weight, judge, human, fields, judge_output };
}

export function disagreementsOf(group: Group): Disagreement[] {
  const wrong = group.labels.filter(({ judge, human }) => judge !== human);
  return shownItems(group, wrong.map(disagreementOf)) ?? [];
}
