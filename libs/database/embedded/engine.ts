import fs from 'node:fs';
import { dirname, join } from 'node:path';

import { PGlite } from '@electric-sql/pglite';

import { syncDescriptor, SyncingFS } from './syncing-fs.js';

const SETTINGS = [
  'fsync=on',
  // Emscripten passes on no other kind of sync.
  'wal_sync_method=fsync',
  // The operating system caches the rest.
  'shared_buffers=64MB',
  'log_min_messages=fatal',
  'log_min_error_statement=panic',
  // A small sample keeps `analyze` short, and everything else waits for it.
  'default_statistics_target=1',
];

const START_PARAMS = [
  ...PGlite.defaultStartParams.filter((param) => param !== '-F'),
  ...SETTINGS.flatMap((setting) => ['-c', setting]),
];

function syncPath(path: string, isFolder: boolean): void {
  const descriptor = fs.openSync(path, isFolder ? 'r' : 'r+');

  try {
    syncDescriptor(descriptor, isFolder);
  } finally {
    fs.closeSync(descriptor);
  }
}

function syncTree(folder: string): void {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);

    if (entry.isDirectory()) {
      syncTree(path);
    } else {
      syncPath(path, false);
    }
  }

  syncPath(folder, true);
}

/**
 * Starts PGlite in a data folder that the caller has locked.
 *
 * @param onFatal must not return: PGlite would carry on after an error that ends Postgres.
 */
export async function startEngine(
  dataFolder: string,
  onFatal: (message: string) => void,
): Promise<PGlite> {
  const cluster = join(dataFolder, 'postgres');
  // While this file exists the cluster is incomplete, and has never held anyone's data.
  const unfinished = join(dataFolder, 'postgres.unfinished');
  const isNew = !fs.existsSync(cluster) || fs.existsSync(unfinished);

  if (isNew) {
    fs.writeFileSync(unfinished, '');
    syncPath(dataFolder, true);
    fs.rmSync(cluster, { recursive: true, force: true });
    fs.mkdirSync(cluster, { mode: 0o700 });
  } else if (!fs.existsSync(join(cluster, 'PG_VERSION'))) {
    // PGlite would write a new cluster over whatever is there.
    throw new Error(`${cluster} is damaged or is not a database: it has no PG_VERSION file.`);
  }

  const engine = await PGlite.create({
    fs: new SyncingFS(cluster),
    startParams: START_PARAMS,
    onStderr: (line) => {
      if (/\b(FATAL|PANIC): /.test(line)) {
        onFatal(line);
      }

      return false;
    },
  });

  if (isNew) {
    syncTree(cluster);
    fs.rmSync(unfinished);
    syncPath(dataFolder, true);
    syncPath(dirname(dataFolder), true);
  }

  return engine;
}
