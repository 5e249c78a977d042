import { ApiProperty, type ApiPropertyOptions } from '@nestjs/swagger';
import { IsBoolean, IsObject, IsOptional } from 'class-validator';
import { z } from 'zod';
import type { RuleSet } from '#events';
import { ruleChangesSchema, ruleSetSchema } from '#libs/protocol';
import { type RuleEffects, ruleEffectsSchema } from '#projections';

const { properties } = z.toJSONSchema(z.object(ruleChangesSchema.shape), { target: 'openapi-3.0' });

export class ReprojectionBody {
  @ApiProperty({
    type: Object,
    properties,
    required: false,
    description: 'The rules to change. The others stay as they are.',
  } as ApiPropertyOptions)
  @IsOptional()
  @IsObject()
  rules?: object | null;

  @ApiProperty({ type: Boolean, description: 'False only shows what would change.' })
  @IsBoolean()
  apply!: boolean;
}

export const reprojectionSchema = z
  .object({
    applied: z.boolean(),
    revision: z.int().describe('The revision at which the two sides were compared.'),
    rules_before: ruleSetSchema,
    rules: ruleSetSchema,
    ...ruleEffectsSchema.shape,
  })
  .meta({ id: 'Reprojection' });

export interface Reprojection extends RuleEffects {
  applied: boolean;
  revision: number;
  rules_before: RuleSet;
  rules: RuleSet;
}

export const progressSchema = z
  .object({
    status: z.enum(['idle', 'running', 'done', 'failed']).describe('`idle`: none since the start.'),
    phase: z.enum(['rebuilding', 'comparing', 'swapping']).nullable(),
    progress: z.number().min(0).max(1).describe('The share of the whole run that is done.'),
    apply: z.boolean().nullable(),
    started_at: z.string().nullable(),
  })
  .meta({ id: 'ReprojectionProgress' });

export type Progress = z.infer<typeof progressSchema>;
