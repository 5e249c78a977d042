import type { FastifyInstance } from 'fastify';
import { destination, type Logger, pino, stdTimeFunctions } from 'pino';
import type { Metrics } from './metrics.js';

/** An error's other properties can hold a query's parameters, and so a conversation's text. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) {
    return { type: typeof error };
  }
  const frames = error.stack?.split('\n').filter((line) => /^\s+at /.test(line));
  return {
    type: error.constructor.name,
    // A JSON parser quotes the text that it stumbled on.
    message: error instanceof SyntaxError ? undefined : error.message,
    stack: frames?.map((line) => line.trim()),
  };
}

/** JSON lines on standard error. */
export function createLog(level: string): Logger {
  return pino(
    {
      level,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
    },
    destination(2),
  );
}

/** Only a route's pattern is recorded: never its address, headers or body. */
export function observeRequests(server: FastifyInstance, log: Logger, metrics: Metrics): void {
  server.addHook('onResponse', (request, reply, done) => {
    const { method, identity } = request;
    const { statusCode: status, elapsedTime } = reply;
    const route = request.routeOptions.url ?? 'unknown';
    const isCommand = method === 'POST';

    if (isCommand) {
      metrics.commandSeconds.observe({ route, status }, elapsedTime / 1000);
    }
    const level = isCommand && identity?.role === 'operator' ? 'info' : 'debug';
    log[level](
      { method, route, status, actor: identity?.id, ms: Math.round(elapsedTime) },
      'Answered.',
    );
    done();
  });
}
