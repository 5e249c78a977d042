import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';

import pg from 'pg';

import { scratchFolder } from '../support/files.js';
import { eventually, freePort } from './support.js';

const DEBIAN_VERSIONS = '/usr/lib/postgresql';

function findPrograms() {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS).sort().reverse() : [];
  const folders = [
    ...(process.env.PATH ?? '').split(delimiter),
    ...versions.map((version) => join(DEBIAN_VERSIONS, version, 'bin')),
  ];

  return folders.find((folder) => existsSync(join(folder, 'initdb')));
}

const programs = findPrograms();

export const hasPostgres = programs !== undefined;

/** Postgres refuses to run as root. */
function ownerOfServer() {
  const idOf = (flag: string) => Number(execFileSync('id', [flag, 'postgres']).toString());
  return process.getuid?.() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : undefined;
}

async function ping(url: string) {
  const client = new pg.Client(url).on('error', () => {});
  await client.connect();
  await client.end();
}

/** Starts a Postgres server on a free loopback port. Call `remove` when done. */
export async function startScratchPostgres() {
  if (!programs) {
    throw new Error('No Postgres server is installed: initdb is not on the PATH.');
  }

  const folder = scratchFolder();
  const owner = ownerOfServer();
  const password = randomUUID();
  const port = await freePort();
  const url = `postgres://falinks:${password}@127.0.0.1:${port}/postgres`;
  const options = { ...owner, cwd: folder };
  let server: ChildProcess;

  writeFileSync(join(folder, 'password'), password);
  if (owner) {
    chownSync(folder, owner.uid, owner.gid);
    chownSync(join(folder, 'password'), owner.uid, owner.gid);
  }

  const initFlags = '-D data -U falinks --pwfile password -A scram-sha-256 -E UTF8 --no-locale -N';
  execFileSync(join(programs, 'initdb'), initFlags.split(' '), options);

  async function start() {
    const flags = ['-D', 'data', '-h', '127.0.0.1', '-p', String(port), '-k', ''];
    server = spawn(join(programs, 'postgres'), flags, { ...options, stdio: 'ignore' });
    await eventually(() => ping(url));
  }

  /** With `crash` there is no checkpoint, so the next start goes through recovery. */
  async function stop({ crash = false } = {}) {
    if (server.exitCode === null && server.signalCode === null) {
      server.kill(crash ? 'SIGQUIT' : 'SIGINT');
      await once(server, 'exit');
    }
  }

  await start();

  return {
    url,
    port,
    password,
    start,
    stop,
    async restart({ crash = false } = {}) {
      await stop({ crash });
      await start();
    },
    async remove() {
      await stop({ crash: true });
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
