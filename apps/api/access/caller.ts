import { createHmac, randomUUID } from 'node:crypto';
import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { Role } from '#events';
import type { Sender } from '#libs/log';
import { digestOf, required } from '#libs/protocol';
import { newToken } from '#libs/settings';
import { Problem } from '../http/index.js';

const MAX_IDEMPOTENCY_KEY_CHARACTERS = 255;
const ID_LENGTH = 12;

export interface Identity {
  id: string;
  name: string;
  role: Role;
  token: string;
}

declare module 'fastify' {
  interface FastifyRequest {
    identity: Identity | null;
  }
}

/** Who sends a request, and under which Idempotency-Key. */
export interface Caller extends Sender, Identity {}

function idempotencyOf(request: FastifyRequest, identity: Identity): Sender['idempotency'] {
  const key = request.headers['idempotency-key'];
  if (!key) {
    return undefined;
  }
  if (key.length > MAX_IDEMPOTENCY_KEY_CHARACTERS) {
    throw new Problem(
      400,
      'invalid_request',
      `An Idempotency-Key has at most ${MAX_IDEMPOTENCY_KEY_CHARACTERS} characters.`,
    );
  }
  return { key: digestOf([identity.id, key]), request: digestOf([request.url, request.body]) };
}

export const From = createParamDecorator((_data: unknown, context: ExecutionContext): Caller => {
  const request = context.switchToHttp().getRequest<FastifyRequest>();
  const identity = required(request.identity, 'a signed-in caller');
  return { actor: identity.id, idempotency: idempotencyOf(request, identity), ...identity };
});

/**
 * A fresh token. Under an Idempotency-Key it follows from the caller's own token instead, so a
 * repeated request gets the same one although only its hash was stored.
 */
export function tokenIssuedBy({ token, idempotency }: Caller): string {
  return idempotency
    ? createHmac('sha256', token)
        .update(idempotency.key + idempotency.request)
        .digest('hex')
    : newToken();
}

/** A fresh id, or under an Idempotency-Key the same one for the same request. */
export function idMadeBy({ idempotency }: Caller, prefix: string): string {
  return `${prefix}_${digestOf(idempotency ?? randomUUID()).slice(0, ID_LENGTH)}`;
}

/** The file is the body of the request, so it is part of what an Idempotency-Key stands for. */
export function sendingFile<Who extends Sender>(sender: Who, digest: string): Who {
  const { idempotency } = sender;
  const request = digestOf([idempotency?.request, digest]);
  return { ...sender, idempotency: idempotency && { ...idempotency, request } };
}
