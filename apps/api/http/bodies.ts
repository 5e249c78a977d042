import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Problem } from './problem.js';

export const MAX_JSON_BODY_BYTES = 512 * 1024;
const MAX_NESTING = 16;

declare module 'fastify' {
  interface FastifyContextConfig {
    /** The route reads a file from the request itself. */
    upload?: boolean;
  }
}

const utf8 = new TextDecoder('utf-8', { fatal: true });

function nestsDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) {
    return false;
  }
  return levels === 0 || Object.values(value).some((inner) => nestsDeeper(inner, levels - 1));
}

function parseJson(bytes: Buffer): unknown {
  try {
    return JSON.parse(utf8.decode(bytes));
  } catch (error) {
    throw new Problem(400, 'malformed_json', `The body is not JSON: ${(error as Error).message}`);
  }
}

function readBody(bytes: Buffer): unknown {
  if (bytes.length === 0) {
    return undefined;
  }
  const body = parseJson(bytes);
  if (typeof body !== 'object' || body === null || Array.isArray(body)) {
    throw new Problem(400, 'invalid_request', 'The body must be a JSON object.');
  }
  if (nestsDeeper(body, MAX_NESTING)) {
    throw new Problem(400, 'too_deep', `The body is nested more than ${MAX_NESTING} levels deep.`);
  }
  return body;
}

/** The route says what its body is, whatever content type the client put on it. */
export function acceptBodies(server: FastifyInstance): void {
  server.removeAllContentTypeParsers();
  server.addContentTypeParser('application/octet-stream', (_request, _stream, done) => done(null));
  server.addContentTypeParser(
    'application/json',
    { parseAs: 'buffer' },
    (_request, bytes, done) => {
      let body: unknown;
      try {
        body = readBody(bytes as Buffer);
      } catch (error) {
        return done(error as Error);
      }
      done(null, body);
    },
  );
  server.addHook('onRequest', (request: FastifyRequest, _reply, done) => {
    const { upload } = request.routeOptions.config;
    request.raw.headers['content-type'] = upload ? 'application/octet-stream' : 'application/json';
    done();
  });
}
