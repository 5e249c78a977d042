// Installs and builds whatever a checkout lacks, so that `npm start` and `npm test` work on a
// fresh clone. It runs before any dependency is there, and so imports only Node.
import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const SOURCE_FOLDERS = ['apps', 'events', 'libs', 'projections'];
const INSTALL_RECORD = 'node_modules/.package-lock.json';
/** The last thing that a build writes. */
const BUILD_RECORD = 'dist/web/index.html';

function changedAt(path) {
  return statSync(join(ROOT, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function sourceFiles() {
  return SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).map((path) => join(folder, path)),
  ).filter((path) => !path.endsWith('.test.ts'));
}

function make(record, inputs, command) {
  const madeAt = changedAt(record);
  if (inputs.some((path) => changedAt(path) > madeAt)) {
    console.error(`Running ${command}`);
    execSync(command, { cwd: ROOT, stdio: ['ignore', process.stderr, process.stderr] });
  }
}

make(
  INSTALL_RECORD,
  ['package-lock.json'],
  'npm ci --include=dev --ignore-scripts --loglevel=error',
);
make(BUILD_RECORD, [INSTALL_RECORD, 'tsconfig.json', ...sourceFiles()], 'npm run --silent build');
