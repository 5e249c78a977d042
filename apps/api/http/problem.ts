import { STATUS_CODES } from 'node:http';
import { HttpException } from '@nestjs/common';
import { z } from 'zod';
import { DatabaseUnavailableError } from '#libs/database';
import { RevisionConflictError, StoreUnavailableError } from '#libs/event-store';
import { describeFault, type Fault, InputError, LimitError } from '#libs/files';
import { Refusal } from '#libs/protocol';

export const problemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: z.string().describe('Stable, for programs.'),
    detail: z.string(),
    faults: z
      .array(
        z.object({ line: z.int().optional(), field: z.string().optional(), message: z.string() }),
      )
      .optional(),
  })
  .meta({ id: 'Problem' });

/** An answer other than success, sent as an RFC 9457 problem document. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
    readonly faults: Fault[] = [],
  ) {
    super(detail);
  }

  toDocument(): z.infer<typeof problemSchema> {
    const { status, code, message, faults } = this;
    return {
      type: 'about:blank',
      title: STATUS_CODES[status] ?? 'Error',
      status,
      code,
      detail: [message, ...faults.map((fault) => `  ${describeFault(fault)}`)].join('\n'),
      faults: faults.length > 0 ? faults : undefined,
    };
  }
}

const STATUS_OF_REFUSAL = { invalid: 400, unknown: 404, conflict: 409 };
const CODE_OF_STATUS: Record<number, string> = { 404: 'not_found', 413: 'too_large' };

function isOutage(error: unknown): error is Error {
  return [StoreUnavailableError, DatabaseUnavailableError, RevisionConflictError].some(
    (kind) => error instanceof kind,
  );
}

/** The status of an error raised by Nest or Fastify themselves. */
function frameworkStatus(error: Error & { statusCode?: number }): number {
  return error instanceof HttpException ? error.getStatus() : (error.statusCode ?? 500);
}

export function toProblem(error: unknown): Problem {
  if (error instanceof Problem) {
    return error;
  }
  if (error instanceof Refusal) {
    return new Problem(STATUS_OF_REFUSAL[error.kind], error.code, error.message);
  }
  if (error instanceof LimitError) {
    return new Problem(413, 'too_large', error.summary, error.faults);
  }
  if (error instanceof InputError) {
    return new Problem(400, 'invalid_input', error.summary, error.faults);
  }
  if (isOutage(error)) {
    return new Problem(503, 'store_unavailable', 'A store is unavailable. Send the request again.');
  }
  if (error instanceof Error && frameworkStatus(error) < 500) {
    const status = frameworkStatus(error);
    return new Problem(status, CODE_OF_STATUS[status] ?? 'bad_request', error.message);
  }
  return new Problem(500, 'internal_error', 'The service failed. Its log has the cause.');
}
