import { type ArgumentsHost, Catch, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { Logger } from 'pino';
import { toProblem } from './problem.js';

const HEADERS_BY_STATUS: Record<number, Record<string, string>> = {
  401: { 'www-authenticate': 'Bearer' },
  429: { 'retry-after': '60' },
  503: { 'retry-after': '1' },
};

@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly log: Logger) {}

  catch(error: unknown, host: ArgumentsHost): void {
    this.send(error, host.switchToHttp().getResponse<FastifyReply>());
  }

  send(error: unknown, reply: FastifyReply): void {
    const problem = toProblem(error);
    if (problem.status === 500 && !reply.request.socket.destroyed) {
      this.log.error({ route: reply.request.routeOptions.url, err: error }, 'A request failed.');
    }
    void reply
      .removeHeader('content-disposition')
      .status(problem.status)
      .headers(HEADERS_BY_STATUS[problem.status] ?? {})
      .type('application/problem+json')
      .send(JSON.stringify(problem.toDocument()));
  }
}
