import { applyDecorators, createParamDecorator, type ExecutionContext } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiBody, ApiConsumes } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { LimitError } from '#libs/files';

declare module 'fastify' {
  interface FastifyInstance {
    maxUploadBytes: number;
  }
}

/** Marks a route whose body is a file's bytes. Its handler takes them with `@Upload()`. */
export function TakesFile(description: string): MethodDecorator {
  return applyDecorators(
    RouteConfig({ upload: true }),
    ApiConsumes('application/octet-stream'),
    ApiBody({ description, schema: { type: 'string', format: 'binary' } }),
  );
}

async function* bytesOf(request: FastifyRequest): AsyncGenerator<Uint8Array> {
  const limit = request.server.maxUploadBytes;
  const check = (bytes: number): void => {
    if (bytes > limit) {
      throw new LimitError(`The file is larger than the limit of ${limit} bytes.`);
    }
  };

  check(Number(request.headers['content-length'] ?? 0));
  let received = 0;
  try {
    // The connection must outlive a reader that stops early, or its refusal would never arrive.
    for await (const chunk of request.raw.iterator({ destroyOnReturn: false })) {
      check((received += (chunk as Buffer).length));
      yield chunk as Buffer;
    }
  } finally {
    request.raw.resume();
  }
}

export const Upload = createParamDecorator((_data: unknown, context: ExecutionContext) =>
  bytesOf(context.switchToHttp().getRequest<FastifyRequest>()),
);
