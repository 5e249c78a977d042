import { parentPort, workerData } from 'node:worker_threads';

import { startEngine } from './engine.js';

/** Whole messages of the Postgres protocol, or null to shut down. */
export type ToWorker = Uint8Array | null;

export type FromWorker = Uint8Array | { fatal: string };

function reply(message: FromWorker): void {
  parentPort?.postMessage(message);
}

function die(fatal: string): never {
  reply({ fatal });
  process.exit(1);
}

// No top-level await: with no listener yet, the event loop runs dry and Node can then deadlock.
const starting = startEngine(workerData as string, die);

async function serve(message: ToWorker): Promise<void> {
  const engine = await starting;

  if (message === null) {
    await engine.close();
    process.exit(0);
  }

  const chunks: Uint8Array[] = [];
  await engine.execProtocolRawStream(message, {
    syncToFs: false,
    onRawData: (chunk) => chunks.push(Buffer.from(chunk)),
  });

  if (chunks.length > 0) {
    reply(new Uint8Array(Buffer.concat(chunks)));
  }
}

parentPort?.on('message', (message: ToWorker) => void serve(message));
