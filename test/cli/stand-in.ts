import { once } from 'node:events';
import { createServer } from 'node:http';

/** A loopback server that answers as the test says, and notes who came. */
export async function startStandIn() {
  const server = createServer((request, response) => {
    standIn.tokens.push(request.headers.authorization);
    standIn.respond(request, response);
  });
  server.on('connection', () => (standIn.connections += 1));
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const { port } = server.address();
  const standIn = {
    port,
    url: `http://127.0.0.1:${port}`,
    connections: 0,
    tokens: [],
    respond: (_request, response) => response.end('[]'),
    stop: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
  return standIn;
}
