import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { z } from 'zod';
import { problemSchema } from './problem.js';

type Schemas = NonNullable<NonNullable<OpenAPIObject['components']>['schemas']>;

const PROBLEM_RESPONSE = {
  description: 'An RFC 9457 problem document.',
  content: { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } },
};

const IDEMPOTENCY_KEY = {
  name: 'Idempotency-Key',
  in: 'header',
  required: false,
  description: 'A request sent again with the same key takes effect once.',
  schema: { type: 'string', maxLength: 255 },
} as const;

export function describeApi(app: INestApplication): OpenAPIObject {
  const outline = new DocumentBuilder()
    .setTitle('Falinks')
    .setDescription('Blind human labeling for the calibration of LLM judges.')
    .setVersion('1')
    .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'opaque' })
    .build();
  const document = SwaggerModule.createDocument(app, outline, {
    operationIdFactory: (_controller, method) => method,
  });

  const problem = z.toJSONSchema(z.object(problemSchema.shape), { target: 'openapi-3.0' });
  const schemas = { ...document.components?.schemas, Problem: problem } as Schemas;
  document.components = { ...document.components, schemas };

  for (const { get, post } of Object.values(document.paths)) {
    for (const operation of [get, post].filter((each) => each !== undefined)) {
      operation.responses.default = PROBLEM_RESPONSE;
    }
    post?.parameters?.push(IDEMPOTENCY_KEY);
  }
  return document;
}
