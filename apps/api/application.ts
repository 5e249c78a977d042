import 'reflect-metadata';
import cors from '@fastify/cors';
import helmet from '@fastify/helmet';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import { once } from 'es-toolkit/function';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Authentication } from './access/authentication.js';
import { AppModule } from './app.module.js';
import { acceptBodies, MAX_JSON_BODY_BYTES } from './http/bodies.js';
import { describeApi } from './http/openapi.js';
import { ProblemFilter } from './http/problem.filter.js';
import { requestValidation } from './http/validation.js';
import { observeRequests } from './operations/logging.js';
import { Metrics } from './operations/metrics.js';
import { WorkspaceService } from './workspace/index.js';
import type { Surroundings } from './workspace/workspace.module.js';

const CONTENT_SECURITY_POLICY = {
  useDefaults: false,
  directives: {
    defaultSrc: ["'self'"],
    baseUri: ["'none'"],
    objectSrc: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
};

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
  // Whether a host is HTTPS-only is for the proxy in front of it to say.
  await server.register(helmet, { contentSecurityPolicy: CONTENT_SECURITY_POLICY, hsts: false });
  if (settings.allowedOrigins.length > 0) {
    await server.register(cors, { origin: settings.allowedOrigins, maxAge: 7200 });
  }
  new Authentication(app.get(WorkspaceService), operatorToken).protect(server);
  acceptBodies(server);
  observeRequests(server, log, app.get(Metrics));
  server.get(
    '/openapi.json',
    once(() => describeApi(app)),
  );
  return app;
}
