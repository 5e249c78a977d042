import { Duplex } from 'node:stream';
import { Worker } from 'node:worker_threads';

import type { FromWorker, ToWorker } from './worker.js';

// A worker cannot load TypeScript, so the source uses the built file too.
const WORKER_FILE = new URL(
  import.meta.url.endsWith('.ts') ? '../../../dist/libs/database/embedded/worker.js' : 'worker.js',
  import.meta.url,
);

type Callback = (error?: Error | null) => void;

/**
 * Stands in for the socket of `pg`, with PGlite in a worker thread at the other end. One driver
 * thus serves both databases, and a new connection after a crash starts Postgres's recovery.
 */
export class WorkerSocket extends Duplex {
  private worker?: Worker;
  private exited: Promise<unknown>;

  constructor(
    private readonly dataFolder: string,
    previous?: WorkerSocket,
  ) {
    super();
    this.exited = previous?.exited ?? Promise.resolve();
  }

  /** Waits for the previous worker, since two on one folder would corrupt it. */
  connect(): void {
    this.exited = this.exited.then(() => (this.destroyed ? undefined : this.runWorker()));
  }

  async stopped(): Promise<void> {
    await this.exited;
  }

  setNoDelay(): void {}

  ref(): void {}

  override _read(): void {}

  override _writev(chunks: { chunk: Buffer }[], done: Callback): void {
    // The copy has a buffer of its own: a view would take the whole of Node's shared one with it.
    this.post(new Uint8Array(Buffer.concat(chunks.map(({ chunk }) => chunk))));
    done();
  }

  override _final(done: Callback): void {
    this.post(null);
    done();
  }

  override _destroy(error: Error | null, done: Callback): void {
    void this.worker?.terminate();
    done(error);
  }

  private post(message: ToWorker): void {
    this.worker?.postMessage(message);
  }

  private receive(message: FromWorker): void {
    if ('fatal' in message) {
      this.destroy(new Error(message.fatal));
    } else {
      this.push(Buffer.from(message.buffer));
    }
  }

  private async runWorker(): Promise<void> {
    const worker = new Worker(WORKER_FILE, { workerData: this.dataFolder, execArgv: [] });
    this.worker = worker;

    worker.on('message', (message: FromWorker) => this.receive(message));
    worker.on('error', (error) => this.destroy(error));
    this.emit('connect');

    await new Promise((resolve) => worker.once('exit', resolve));
    this.destroy();
  }
}
