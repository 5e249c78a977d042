import { ApiPropertyOptional } from '@nestjs/swagger';
import { Transform } from 'class-transformer';
import { IsIn, IsOptional } from 'class-validator';
import { EVENT_TYPES } from '#libs/history';
import { MAX_NAME_CHARACTERS, TextField } from '../http/index.js';
import { IntegerParameter } from '../views/index.js';
import { AtQuery } from '../workspace/index.js';

const MAX_PAGE_ENTRIES = 5000;
const MAX_ID_CHARACTERS = 1000;
const PERSON = "A person's id or name.";

export class TimelineQuery extends AtQuery {
  @IntegerParameter(0)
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

  @IntegerParameter(0)
  after?: number;

  @IntegerParameter(1, MAX_PAGE_ENTRIES)
  limit?: number;
}

export class WhyQuery extends AtQuery {
  @TextField(MAX_NAME_CHARACTERS, { description: PERSON })
  person!: string;
}
