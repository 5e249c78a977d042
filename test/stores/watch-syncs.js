// Runs the embedded engine without its worker, where its calls to the system can be watched.
import fs from 'node:fs';
import { join } from 'node:path';

import { startEngine } from '../../dist/libs/database/embedded/engine.js';

const print = (line) => fs.writeSync(1, `${line}\n`);

async function watch(dataFolder) {
  const engine = await startEngine(dataFolder, (message) => {
    print(message);
    process.kill(process.pid, 'SIGKILL');
  });
  await engine.exec('create table commits ()');

  const { fdatasyncSync } = fs;
  const synced = new Set();
  fs.fdatasyncSync = (descriptor) => {
    synced.add(fs.fstatSync(descriptor).ino);
    fdatasyncSync(descriptor);
  };

  for (let commit = 0; commit < 3; commit++) {
    synced.clear();
    const { rows } = await engine.query(
      'insert into commits default values returning pg_walfile_name(pg_current_wal_insert_lsn()) as log',
    );
    const log = fs.statSync(join(dataFolder, 'postgres', 'pg_wal', rows[0].log));
    print(synced.has(log.ino) ? 'synced' : 'not synced');
  }

  fs.fdatasyncSync = () => {
    throw new Error('the disk failed');
  };
  await engine.query('insert into commits default values');
  print('acknowledged');
}

const keepAlive = setInterval(() => {}, 1_000);
void watch(process.argv[2]).finally(() => clearInterval(keepAlive));
