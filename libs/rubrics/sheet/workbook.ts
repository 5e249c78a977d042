import { Worker } from 'node:worker_threads';
import { InputError, LimitError } from '#libs/files';
import type { FromWorker, Tab } from './workbook-worker.js';

const MAX_MEMORY_BYTES = 512 * 1024 * 1024;
const WATCH_EVERY_MS = 10;

// A worker cannot load TypeScript, so the source uses the built file too.
const BUILT_FOLDER = import.meta.url.endsWith('.ts') ? '../../../dist/libs/rubrics/sheet/' : './';
const WORKER_FILE = new URL(`${BUILT_FOLDER}workbook-worker.js`, import.meta.url);

/**
 * A small file can unpack to any size, and one far-off cell makes a table of billions. A worker's
 * own limits leave out buffers, so the whole process is watched.
 */
async function unpackWithinLimit(path: string): Promise<FromWorker> {
  const ceilingBytes = process.memoryUsage.rss() + MAX_MEMORY_BYTES;
  const worker = new Worker(WORKER_FILE, { workerData: path, execArgv: [] });
  let watch: NodeJS.Timeout | undefined;

  try {
    return await new Promise((resolve, reject) => {
      worker.once('message', resolve);
      worker.on('error', (error: NodeJS.ErrnoException) =>
        error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? resolve('too_large') : reject(error),
      );
      worker.once('exit', () => resolve({ unreadable: 'its reader stopped' }));
      watch = setInterval(
        () => process.memoryUsage.rss() > ceilingBytes && resolve('too_large'),
        WATCH_EVERY_MS,
      );
    });
  } finally {
    clearInterval(watch);
    await worker.terminate();
  }
}

/** Each tab of an .xlsx file, as text. */
export async function readTabs(path: string): Promise<Tab[]> {
  const tabs = await unpackWithinLimit(path);
  if (tabs === 'too_large') {
    throw new LimitError(
      `${path} is too large once unpacked. Delete any cells far outside its table, or save it as CSV.`,
    );
  }
  if ('unreadable' in tabs) {
    throw new InputError(
      `this is not a readable .xlsx workbook (${tabs.unreadable}). ` +
        'Open it in a spreadsheet, and save it as .xlsx or CSV.',
    );
  }
  return tabs;
}
