import pg from 'pg';

import type { Lock } from '../database.js';
import { ignoreError } from '../failures.js';
import { createPool } from '../pool.js';
import type { Backend } from '../pooled-database.js';
import { DROP_DEAD_PEERS, tryAdvisoryLock } from './advisory-lock.js';

const CONNECT_TIMEOUT_MS = 2_000;
const STATEMENT_TIMEOUT_MS = 300_000;
const MAX_CONNECTIONS = 16;

// An "@" or "#" after the host means a password that was not encoded, and would be quoted in errors.
const WELL_FORMED_URL = /^postgres(ql)?:\/\/[^/?#]*([/?][^@#]*)?$/;

function clientConfig(url: string): pg.ClientConfig {
  if (!WELL_FORMED_URL.test(url)) {
    throw new Error(
      'The database URL must look like postgres://user:password@host:5432/database, ' +
        'with special characters in the user and password percent-encoded.',
    );
  }

  return {
    connectionString: url,
    fallback_application_name: 'falinks',
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: STATEMENT_TIMEOUT_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: CONNECT_TIMEOUT_MS,
  };
}

/** Any answer to a new connection, even "too many connections", shows that the server lives. */
async function knock(config: pg.ClientConfig): Promise<void> {
  const client = new pg.Client(config).on('error', ignoreError);

  try {
    await client.connect();
  } catch (error) {
    if (!(error instanceof pg.DatabaseError)) {
      throw error;
    }
  } finally {
    void client.end();
  }
}

export function openServer(workspace: string, url: string): Backend {
  const config = clientConfig(url);
  const pool = createPool(
    workspace,
    { ...config, max: MAX_CONNECTIONS, idleTimeoutMillis: 60_000 },
    DROP_DEAD_PEERS,
  );
  const locks = new Set<Lock>();
  let knocking: Promise<void> | undefined;

  return {
    pool,

    checkAlive: () => (knocking ??= knock(config).finally(() => (knocking = undefined))),

    async tryLock(key) {
      const lock = await tryAdvisoryLock(config, key);
      if (lock) {
        locks.add(lock);
        void lock.lost.then(() => locks.delete(lock));
      }

      return lock;
    },

    async close() {
      await pool.end();
      await Promise.all([...locks].map((lock) => lock.release()));
    },
  };
}
