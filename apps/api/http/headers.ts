import type { FastifyInstance } from 'fastify';

// Whether a host is HTTPS-only is for the proxy in front of it to say.
const HEADERS = {
  'content-security-policy':
    "default-src 'self';base-uri 'none';object-src 'none';form-action 'none';frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cross-origin-opener-policy': 'same-origin',
};

export function sendSecurityHeaders(server: FastifyInstance): void {
  server.addHook('onRequest', (_request, reply, done) => {
    void reply.headers(HEADERS);
    done();
  });
}
