import { once } from 'node:events';
import { connect } from 'node:net';

const PATIENCE_MS = 120_000;
const END_OF_HEAD = '\r\n\r\n';

/**
 * A keep-alive connection for one request at a time. The load generator shares its cores with the
 * service, and `node:http` would cost it about as much as the floor spends on answering.
 */
export class Connection {
  #socket;
  #received = '';
  #pending;

  static async open({ hostname, port }) {
    const socket = connect({ host: hostname, port, noDelay: true, timeout: PATIENCE_MS });
    await once(socket, 'connect');
    return new Connection(socket);
  }

  constructor(socket) {
    this.#socket = socket;
    // One character a byte, so that lengths are those of Content-Length.
    socket.setEncoding('latin1');
    socket.on('data', (text) => this.#receive(text));
    socket.on('timeout', () => socket.destroy(new Error('The service did not answer.')));
    socket.on('error', (error) => this.#pending?.reject(error));
    socket.on('close', () => this.#pending?.reject(new Error('The connection was closed.')));
  }

  /** The body must be ASCII. */
  post(path, token, body) {
    return new Promise((resolve, reject) => {
      this.#pending = { resolve, reject };
      this.#socket.write(
        `POST ${path} HTTP/1.1\r\nhost: 127.0.0.1\r\nauthorization: Bearer ${token}\r\n` +
          `content-type: application/json\r\ncontent-length: ${body.length}${END_OF_HEAD}${body}`,
        (error) => error && reject(error),
      );
    });
  }

  close() {
    this.#socket.destroy();
  }

  #receive(text) {
    const received = (this.#received += text);
    const headLength = received.indexOf(END_OF_HEAD);
    if (headLength === -1) {
      return;
    }

    const length = /content-length: (\d+)/i.exec(received.slice(0, headLength))?.[1];
    const body = received.slice(headLength + END_OF_HEAD.length);
    if (length === undefined) {
      this.#socket.destroy(new Error('A response has no Content-Length.'));
    } else if (body.length >= Number(length)) {
      this.#received = '';
      this.#pending.resolve({ status: Number(received.slice(9, 12)), body });
    }
  }
}
