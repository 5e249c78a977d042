import { type IncomingMessage, request as httpRequest } from 'node:http';
import { pipeline, Readable } from 'node:stream';

const CONNECT_TIMEOUT_MS = 15_000;

function connectionFailure(origin: string, cause: NodeJS.ErrnoException): Error {
  const reason = cause.message.trim() || cause.code;
  const messages: Record<string, string> = {
    ECONNREFUSED: `No service is running at ${origin}. Start it with "falinks serve", or name another with FALINKS_URL or --data.`,
    ECONNRESET: `The connection to ${origin} broke before its answer was complete. See the service's log, and check what took effect before you try again.`,
  };
  const message =
    messages[cause.code === 'EPIPE' ? 'ECONNRESET' : (cause.code ?? '')] ??
    `Cannot reach ${origin} (${reason}). Check FALINKS_URL and the network.`;
  return new Error(message, { cause });
}

async function* bodyOf(incoming: IncomingMessage, origin: string): AsyncGenerator<Uint8Array> {
  incoming.socket.ref();
  try {
    yield* incoming;
  } catch (error) {
    throw connectionFailure(origin, error as Error);
  }
}

function toResponse(incoming: IncomingMessage, origin: string): Response {
  // A command that fails before it reads the body must not be kept from exiting.
  incoming.socket.unref();
  const headers = Object.entries(incoming.headers).map(([name, value]) => [name, String(value)]);
  return new Response(bodyOf(incoming, origin), { status: incoming.statusCode, headers });
}

/**
 * Stands in for `fetch`, which gives up on an answer that takes five minutes, as an import or a
 * re-projection may. It streams both ways and follows no redirect.
 */
export async function patientFetch(request: Request): Promise<Response> {
  const url = new URL(request.url);
  const send = url.protocol === 'https:' ? (await import('node:https')).request : httpRequest;
  const headers = Object.fromEntries(request.headers);
  const outgoing = send(url, { method: request.method, headers, timeout: CONNECT_TIMEOUT_MS });
  outgoing.on('timeout', () => {
    if (outgoing.socket?.connecting) {
      outgoing.destroy(new Error('no answer'));
    }
  });

  const incoming = await new Promise<IncomingMessage>((resolve, reject) => {
    outgoing.on('response', resolve);
    outgoing.on('error', (error) => reject(connectionFailure(url.origin, error)));
    if (request.body) {
      // A body that cannot be read fails with its own error, not as a broken connection.
      pipeline(Readable.fromWeb(request.body).on('error', reject), outgoing, () => {});
    } else {
      outgoing.end();
    }
  });

  // The service may refuse a file before all of it has been sent.
  incoming.once('end', () => outgoing.writableEnded || outgoing.destroy());
  return toResponse(incoming, url.origin);
}
