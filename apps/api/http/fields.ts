import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { IsInt, IsOptional, IsString, Matches, Max, MaxLength, Min } from 'class-validator';

// Each of these both validates a request's field and describes it in the OpenAPI document.

interface FieldOptions {
  description?: string;
  optional?: boolean;
}

export const MAX_NAME_CHARACTERS = 200;

function presence(optional = false): PropertyDecorator[] {
  return optional ? [IsOptional()] : [];
}

export function TextField(maxLength: number, options: FieldOptions = {}): PropertyDecorator {
  const { description, optional } = options;
  return applyDecorators(
    ApiProperty({ type: String, minLength: 1, maxLength, description, required: !optional }),
    ...presence(optional),
    IsString(),
    Matches(/\S/, { message: '$property must not be blank' }),
    MaxLength(maxLength),
  );
}

export function IntegerField(
  minimum: number,
  maximum: number,
  options: FieldOptions = {},
): PropertyDecorator {
  const { description, optional } = options;
  return applyDecorators(
    ApiProperty({ type: 'integer', minimum, maximum, description, required: !optional }),
    ...presence(optional),
    IsInt(),
    Min(minimum),
    Max(maximum),
  );
}

export class ReasonBody {
  @TextField(2000)
  reason!: string;
}
