import type { AddressInfo } from 'node:net';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { Stores } from '#libs/log';
import { keptOperatorToken, type Settings } from '#libs/settings';
import { createApplication } from './application.js';
import { keepHeapSmall } from './operations/heap.js';
import { createLog } from './operations/logging.js';
import { WorkspaceService } from './workspace/index.js';

/** How long requests in flight get to finish at shutdown. */
const SHUTDOWN_GRACE_MS = 10_000;

export interface RunningService {
  url: string;
  operatorToken: string;
  /** Answers the requests in flight, hands the writer's lock over, and closes the stores. */
  stop(): Promise<void>;
}

async function listen(app: NestFastifyApplication, { host, port }: Settings): Promise<string> {
  try {
    await app.listen(port, host);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') {
      throw new Error(`Port ${port} is in use. Choose another with --port.`, { cause: error });
    }
    throw error;
  }
  const bound = app.getHttpServer().address() as AddressInfo;
  const reachable = { '0.0.0.0': '127.0.0.1', '::': '::1' }[bound.address] ?? bound.address;
  return `http://${bound.family === 'IPv6' ? `[${reachable}]` : reachable}:${bound.port}`;
}

export async function startService(settings: Settings): Promise<RunningService> {
  keepHeapSmall('starting');
  const stores = await Stores.open(settings);
  let app: NestFastifyApplication | undefined;

  async function stop(): Promise<void> {
    const cutOff = setTimeout(() => app?.getHttpServer().closeAllConnections(), SHUTDOWN_GRACE_MS);
    await app?.close();
    clearTimeout(cutOff);
    await stores.close();
  }

  try {
    const operatorToken = settings.operatorToken ?? (await keptOperatorToken(settings.dataFolder));
    app = await createApplication(
      { settings, stores, log: createLog(settings.logLevel) },
      operatorToken,
    );
    const url = await listen(app, settings);
    await app.get(WorkspaceService).start();
    keepHeapSmall('running');
    return { url, operatorToken, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
