import { resolve } from 'node:path';

import { ignoreError } from '../failures.js';
import { createPool } from '../pool.js';
import type { Backend } from '../pooled-database.js';
import { lockFolder } from './folder-lock.js';
import { keepUp } from './upkeep.js';
import { WorkerSocket } from './worker-socket.js';

const UPKEEP_INTERVAL_MS = 2_000;

/** Covers a first start, a recovery, and the wait for the one connection. */
const CONNECT_TIMEOUT_MS = 120_000;

export async function openEmbedded(workspace: string, dataFolder: string): Promise<Backend> {
  const folder = resolve(dataFolder);
  const folderLock = await lockFolder(folder);
  let socket: WorkerSocket | undefined;

  const pool = createPool(workspace, {
    stream: () => (socket = new WorkerSocket(folder, socket)),
    user: 'postgres',
    database: 'postgres',
    ssl: false,
    max: 1,
    idleTimeoutMillis: 0,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
  });

  // What fails is still due the next time.
  const upkeep = setTimeout(() => {
    void keepUp(pool)
      .catch(ignoreError)
      .then(() => pool.ending || upkeep.refresh());
  }, UPKEEP_INTERVAL_MS).unref();

  return {
    pool,

    // The folder's lock has already shut out every other process.
    tryLock: () => Promise.resolve({ lost: new Promise(() => {}), release: async () => {} }),

    async close() {
      clearTimeout(upkeep);
      await pool.end();
      await socket?.stopped();
      await folderLock.close();
    },
  };
}
