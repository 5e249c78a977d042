import { setTimeout as sleep } from 'node:timers/promises';

import pg from 'pg';

import type { Lock } from '../database.js';
import { ignoreError, unavailable } from '../failures.js';

const PROBE_INTERVAL_MS = 1_000;
const PROBE_TIMEOUT_MS = 5_000;

/** Without this, the server keeps the locks of a machine that vanished for two hours. */
export const DROP_DEAD_PEERS = `
  set tcp_keepalives_idle = 3;
  set tcp_keepalives_interval = 1;
  set tcp_keepalives_count = 4`;

// A frozen process stops probing, though its machine still answers keep-alives.
const DROP_SILENT_HOLDER = `set idle_session_timeout = '15s'`;

async function probeUntilFailure(client: pg.Client, signal: AbortSignal): Promise<never> {
  for (;;) {
    await sleep(PROBE_INTERVAL_MS, undefined, { signal });
    await client.query('select');
  }
}

function hold(client: pg.Client): Lock {
  const ended = new AbortController();

  const lost = new Promise<void>((resolve) => {
    const lose = () => {
      if (!ended.signal.aborted) {
        ended.abort();
        client.connection.stream.destroy();
        resolve();
      }
    };

    client.on('error', lose);
    probeUntilFailure(client, ended.signal).catch(lose);
  });

  return {
    lost,
    async release() {
      if (!ended.signal.aborted) {
        ended.abort();
        await client.query('select pg_advisory_unlock_all()').catch(ignoreError);
        await client.end();
      }
    },
  };
}

/** The lock lasts as long as its own connection, so it ends with the process that holds it. */
export async function tryAdvisoryLock(config: pg.ClientConfig, key: string): Promise<Lock | null> {
  const client = new pg.Client({ ...config, query_timeout: PROBE_TIMEOUT_MS });
  client.on('error', ignoreError);

  try {
    await client.connect();
    await client.query(`${DROP_DEAD_PEERS}; ${DROP_SILENT_HOLDER}`);
    const { rowCount } = await client.query('select where pg_try_advisory_lock($1)', [key]);

    if (rowCount === 1) {
      return hold(client);
    }
  } catch (error) {
    client.connection.stream.destroy();
    throw unavailable(error);
  }

  void client.end();
  return null;
}
