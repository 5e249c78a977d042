import type { FastifyInstance, FastifyRequest } from 'fastify';
import { hashToken } from '#libs/log';
import { Problem } from '../http/index.js';
import type { WorkspaceService } from '../workspace/index.js';
import type { Identity } from './caller.js';
import { SignInLimit } from './sign-in-limit.js';

const PROTECTED_PATH = /^\/(api|metrics)(\/|\?|$)/;

export class Authentication {
  private readonly limit = new SignInLimit();
  private readonly operatorHash: string;

  constructor(
    private readonly workspace: WorkspaceService,
    operatorToken: string,
  ) {
    this.operatorHash = hashToken(operatorToken);
  }

  /** Signs callers in before any body is read. */
  protect(server: FastifyInstance): void {
    server.decorateRequest('identity', null);
    server.addHook('onRequest', (request, reply, done) => {
      if (PROTECTED_PATH.test(request.url) || PROTECTED_PATH.test(request.routeOptions.url ?? '')) {
        void reply.header('cache-control', 'no-store');
        request.identity = this.signIn(request);
      }
      done();
    });
  }

  private signIn({ headers, ip }: FastifyRequest): Identity {
    const token = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
    if (token === undefined) {
      throw new Problem(401, 'token_missing', 'Send a token as "Authorization: Bearer <token>".');
    }

    const tokenHash = hashToken(token);
    if (this.limit.refuses(ip, tokenHash)) {
      throw new Problem(
        429,
        'too_many_failed_sign_ins',
        'Too many failed sign-ins. Wait a minute.',
      );
    }
    const identity = this.identify(token, tokenHash);
    if (!identity) {
      this.limit.failed(ip);
      throw new Problem(401, 'token_invalid', 'This token is unknown, or has been revoked.');
    }
    this.limit.succeeded(ip, tokenHash);
    return identity;
  }

  private identify(token: string, tokenHash: string): Identity | undefined {
    if (tokenHash === this.operatorHash) {
      return { id: 'operator', name: 'Operator', role: 'operator', token };
    }
    const { people } = this.workspace.writer.state;
    const person = people.get(this.workspace.tokens.ownerOf(tokenHash) ?? '');
    return person?.active
      ? { id: person.id, name: person.name, role: person.role, token }
      : undefined;
  }
}
