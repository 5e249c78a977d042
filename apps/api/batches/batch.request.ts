import { ApiPropertyOptional } from '@nestjs/swagger';
import { ArrayNotEmpty, IsArray, IsIn, IsOptional, IsString, ValidateBy } from 'class-validator';
import { CRITERION_NAMES } from '#libs/protocol';
import { IntegerField, MAX_NAME_CHARACTERS, TextField } from '../http/index.js';

const MAX_TARGET = 1_000_000;

function areGuides(value: unknown): boolean {
  return (
    typeof value === 'object' &&
    Object.entries(value ?? {}).every(
      ([name, text]) => CRITERION_NAMES.includes(name) && typeof text === 'string' && text.trim(),
    )
  );
}

export class BatchBody {
  @TextField(MAX_NAME_CHARACTERS, { description: "The dataset's id." })
  dataset!: string;

  @IntegerField(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER)
  seed!: number;

  @IntegerField(1, MAX_TARGET, { description: 'The sampling target for each judge verdict.' })
  n!: number;

  @IntegerField(1, 3, { description: 'How many labelers answer each initial task.' })
  responses!: number;

  @ApiPropertyOptional({ enum: CRITERION_NAMES, isArray: true, description: 'By default, all.' })
  @IsOptional()
  @IsIn(CRITERION_NAMES, { each: true })
  @ArrayNotEmpty()
  @IsArray()
  criteria?: string[];

  @TextField(MAX_NAME_CHARACTERS, { optional: true })
  name?: string;

  @ApiPropertyOptional({ type: [String], description: 'Makes it a pilot on these conversations.' })
  @IsOptional()
  @IsString({ each: true })
  @ArrayNotEmpty()
  @IsArray()
  pilot_conversations?: string[];

  @IntegerField(1, MAX_TARGET, {
    optional: true,
    description: 'Makes it a pilot on this many conversations, chosen by the seed.',
  })
  pilot_size?: number;

  @ApiPropertyOptional({ type: [String], description: 'Pilots whose conversations are left out.' })
  @IsOptional()
  @IsString({ each: true })
  @IsArray()
  leave_out?: string[];

  @ApiPropertyOptional({
    type: 'object',
    additionalProperties: { type: 'string' },
    description: 'By criterion: Markdown that replaces the default guide.',
  })
  @IsOptional()
  @ValidateBy({
    name: 'areGuides',
    validator: {
      validate: areGuides,
      defaultMessage: () => `guides must give a text for any of ${CRITERION_NAMES.join(', ')}`,
    },
  })
  guides?: Record<string, string>;
}
