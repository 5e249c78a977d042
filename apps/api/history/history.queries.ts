import { ApiPropertyOptional } from '@nestjs/swagger';
import { applyDecorators } from '@nestjs/common';
import { Transform } from 'class-transformer';
import { IsIn, IsOptional } from 'class-validator';
import { EVENT_TYPES } from '#libs/history';
import { IntegerField, MAX_NAME_CHARACTERS, TextField } from '../http/index.js';
import { AtQuery } from '../workspace/index.js';

const MAX_PAGE_ENTRIES = 5000;
const MAX_ID_CHARACTERS = 1000;
const PERSON = "A person's id or name.";

/** A query's values arrive as text. */
function IntegerParameter(...field: Parameters<typeof IntegerField>): PropertyDecorator {
  return applyDecorators(
    Transform(({ value }: { value: unknown }) =>
      typeof value === 'string' && /^-?\d+$/.test(value) ? Number(value) : value,
    ),
    IntegerField(...field),
  );
}

export class TimelineQuery extends AtQuery {
  @IntegerParameter(0, Number.MAX_SAFE_INTEGER, { optional: true })
  pair?: number;

  @TextField(MAX_ID_CHARACTERS, { optional: true, description: "A conclusion's id." })
  conclusion?: string;

  @TextField(MAX_NAME_CHARACTERS, { optional: true, description: PERSON })
  person?: string;

  @ApiPropertyOptional({ type: String, description: 'Event types, separated by commas.' })
  @Transform(({ value }: { value: unknown }) =>
    typeof value === 'string' ? value.split(',') : value,
  )
  @IsOptional()
  @IsIn(EVENT_TYPES, { each: true })
  type?: string[];

  @IntegerParameter(-1, Number.MAX_SAFE_INTEGER, {
    optional: true,
    description: "The revision of the previous page's last entry.",
  })
  after?: number;

  @IntegerParameter(1, MAX_PAGE_ENTRIES, {
    optional: true,
    description: '200 unless given. A shorter page is the last.',
  })
  limit?: number;
}

export class WhyQuery extends AtQuery {
  @TextField(MAX_NAME_CHARACTERS, { description: PERSON })
  person!: string;

  @IntegerParameter(0, Number.MAX_SAFE_INTEGER)
  pair!: number;

  @IntegerParameter(0, Number.MAX_SAFE_INTEGER, { description: "The task's position in its pair." })
  task!: number;
}
