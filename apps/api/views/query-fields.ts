import { applyDecorators } from '@nestjs/common';
import { ApiPropertyOptional } from '@nestjs/swagger';
import { Transform } from 'class-transformer';
import { IsBoolean, IsIn, IsOptional } from 'class-validator';
import { IntegerField } from '../http/index.js';

// Optional parameters of a query string, where every value arrives as text.

const MAX_INTEGER = 2 ** 31 - 1;
const FLAGS = new Map<unknown, boolean>([
  ['true', true],
  ['false', false],
]);

export function FlagParameter(description?: string): PropertyDecorator {
  return applyDecorators(
    ApiPropertyOptional({ type: Boolean, description }),
    Transform(({ value }: { value: unknown }) => FLAGS.get(value) ?? value),
    IsOptional(),
    IsBoolean({ message: '$property must be true or false' }),
  );
}

export function ChoiceParameter(
  choices: readonly string[],
  description?: string,
): PropertyDecorator {
  return applyDecorators(
    ApiPropertyOptional({ type: String, enum: [...choices], description }),
    IsOptional(),
    IsIn(choices),
  );
}

export function IntegerParameter(minimum: number, maximum = MAX_INTEGER): PropertyDecorator {
  return applyDecorators(
    Transform(({ value }: { value: unknown }) =>
      typeof value === 'string' && /^-?\d+$/.test(value) ? Number(value) : value,
    ),
    IntegerField(minimum, maximum, { optional: true }),
  );
}
