import { applyDecorators, HttpCode } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { z } from 'zod';

/** Describes a route: what it does, and the JSON that it answers with. */
export function Returns(schema: z.ZodType, summary: string, status = 200): MethodDecorator {
  return applyDecorators(
    HttpCode(status),
    ApiOperation({ summary }),
    ApiResponse({ status, description: summary, standardSchema: schema }),
  );
}

export const acknowledgmentSchema = z
  .object({ ok: z.literal(true) })
  .meta({ id: 'Acknowledgment', description: 'The command has taken effect, durably.' });

export type Acknowledgment = z.infer<typeof acknowledgmentSchema>;

export const ACKNOWLEDGED: Acknowledgment = { ok: true };
