import { z } from 'zod';
import { PARTITIONS, TIERS } from '#events';
import { agreementSchema } from '#libs/export';

export const RATES = ['false_pass', 'false_fail', 'human_failure'] as const;

function changeOf<Shape extends z.ZodRawShape, Type extends z.ZodType>(place: Shape, value: Type) {
  return z.array(z.object({ batch: z.string(), ...place, before: value, after: value }));
}

const figure = z.number().nullable();
const inPartition = { criterion: z.string(), partition: z.enum(PARTITIONS) };
const verdictChanges = changeOf(
  { conclusion_id: z.string(), criterion: z.string() },
  z.enum(['pass', 'fail']).nullable(),
);

export const ruleEffectsSchema = z.object({
  changed: verdictChanges.describe('Human verdicts. Null stands for unresolved.'),
  judge_changed: verdictChanges,
  weights_changed: changeOf({ ...inPartition, stratum: z.string() }, figure),
  rates_changed: changeOf(
    { ...inPartition, tier: z.enum(TIERS).nullable(), rate: z.enum(RATES) },
    figure,
  ),
  agreement_changed: changeOf({ judgment: z.string() }, agreementSchema.shape.status),
});

export type RuleEffects = z.infer<typeof ruleEffectsSchema>;
