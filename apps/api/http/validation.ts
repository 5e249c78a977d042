import { type ValidationError, ValidationPipe } from '@nestjs/common';
import type { Fault } from '#libs/files';
import { Problem } from './problem.js';

const MAX_FAULTS = 50;

function faultsOf({ property, constraints, children }: ValidationError, parent?: string): Fault[] {
  const field = parent === undefined ? property : `${parent}.${property}`;
  return [
    ...Object.values(constraints ?? {}).map((message) => ({ field, message })),
    ...(children ?? []).flatMap((child) => faultsOf(child, field)),
  ];
}

/** An unknown field is refused: a misspelt option would otherwise be ignored in silence. */
export function requestValidation(): ValidationPipe {
  return new ValidationPipe({
    transform: true,
    whitelist: true,
    forbidNonWhitelisted: true,
    stopAtFirstError: true,
    exceptionFactory(errors) {
      const faults = errors.flatMap((error) => faultsOf(error)).slice(0, MAX_FAULTS);
      return new Problem(400, 'invalid_request', 'The request is not valid.', faults);
    },
  });
}
