import 'reflect-metadata';
import cors from '@fastify/cors';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import { once } from 'es-toolkit/function';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Authentication } from './access/authentication.js';
import { AppModule } from './app.module.js';
import { withTextFormats } from './exports/index.js';
import { acceptBodies, MAX_JSON_BODY_BYTES } from './http/bodies.js';
import { sendSecurityHeaders } from './http/headers.js';
import { describeApi } from './http/openapi.js';
import { ProblemFilter } from './http/problem.filter.js';
import { requestValidation } from './http/validation.js';
import { observeRequests } from './operations/logging.js';
import { Metrics } from './operations/metrics.js';
import { WorkspaceService } from './workspace/index.js';
import type { Surroundings } from './workspace/workspace.module.js';

export async function createApplication(
  surroundings: Surroundings,
  operatorToken: string,
): Promise<NestFastifyApplication> {
  const { settings, log } = surroundings;
  const problems = new ProblemFilter(log);
  const sendProblem = (error: Error, _request: FastifyRequest, reply: FastifyReply): void =>
    problems.send(error, reply);
  const adapter = new FastifyAdapter({
    bodyLimit: MAX_JSON_BODY_BYTES,
    trustProxy: settings.trustedProxies.length > 0 && settings.trustedProxies,
    frameworkErrors: sendProblem,
    skipMiddie: true,
  });
  const app = await NestFactory.create<NestFastifyApplication>(
    AppModule.on(surroundings),
    adapter,
    {
      logger: false,
      abortOnError: false,
      bodyParser: false,
    },
  );
  app.useGlobalFilters(problems).useGlobalPipes(requestValidation());

  const server = adapter.getInstance();
  server.decorate('maxUploadBytes', settings.maxUploadBytes);
  // Nest's own handler comes too late for routes that a plugin's registration has already sealed.
  server.addHook('onRoute', (route) => void (route.errorHandler = sendProblem));
  sendSecurityHeaders(server);
  if (settings.allowedOrigins.length > 0) {
    await server.register(cors, {
      origin: settings.allowedOrigins,
      exposedHeaders: ['Link'],
      maxAge: 7200,
    });
  }
  new Authentication(app.get(WorkspaceService), operatorToken).protect(server);
  acceptBodies(server);
  observeRequests(server, log, app.get(Metrics));
  server.get(
    '/openapi.json',
    once(() => withTextFormats(describeApi(app))),
  );
  return app;
}
