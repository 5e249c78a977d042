import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';

/** A loopback port whose connections can be cut, and which can close and open again. */
export async function openGate(accept: (socket: Socket) => void) {
  const sockets = new Set<Socket>();

  const server = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket);
    socket.on('error', () => {}).on('close', () => sockets.delete(socket));
    accept(socket);
  });

  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const cut = () => sockets.forEach((socket) => socket.destroy());

  return {
    port,
    cut,
    async down() {
      server.close();
      cut();
    },
    async up() {
      await once(server.listen(port, '127.0.0.1'), 'listening');
    },
  };
}
