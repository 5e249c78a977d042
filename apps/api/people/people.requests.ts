import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { ArrayNotEmpty, IsIn, IsOptional, IsString } from 'class-validator';
import { type Role, ROLES } from '#events';
import { MAX_NAME_CHARACTERS, ReasonBody, TextField } from '../http/index.js';

export class NewPersonBody {
  @TextField(MAX_NAME_CHARACTERS)
  name!: string;

  @ApiProperty({ enum: ROLES })
  @IsIn(ROLES)
  role!: Role;
}

export class ExposureBody {
  @TextField(MAX_NAME_CHARACTERS)
  dataset!: string;

  @ApiPropertyOptional({
    type: [String],
    description: 'Their ids. Without them, all of the dataset.',
  })
  @IsOptional()
  @IsString({ each: true })
  @ArrayNotEmpty()
  conversations?: string[];
}

export class RetractAllBody extends ReasonBody {
  @TextField(MAX_NAME_CHARACTERS, { optional: true, description: 'Without it, in every batch.' })
  batch?: string;
}
