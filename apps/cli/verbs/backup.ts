import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import type { BackupSummary } from '#libs/backup';
import { readSettings } from '#libs/settings';
import { connect, type ServiceOptions, withServiceOptions } from '../service/index.js';
import { printResult } from '../terminal/output.js';
import { waitFor } from '../terminal/waiting.js';

interface Options extends ServiceOptions {
  json?: boolean;
}

async function throughService(path: string, options: Options): Promise<BackupSummary> {
  const { saveBackup } = await import('#libs/backup');
  const api = await connect(options);
  const pieces = await api.get('/api/backup', { parseAs: 'stream' });
  return waitFor('Backing up', saveBackup(path, pieces));
}

async function fromStores(path: string, options: Options): Promise<BackupSummary> {
  const settings = await readSettings({ data: options.data });
  const isEmbedded = settings.databaseUrl === undefined;
  if (isEmbedded && !existsSync(settings.dataFolder)) {
    throw new Error(`There is no data folder ${settings.dataFolder}. Name it with --data.`);
  }

  const { saveBackup, writeBackup } = await import('#libs/backup');
  const { Stores } = await import('#libs/log');
  const stores = await Stores.open(settings).catch((error: Error) => error);

  if (stores instanceof Error) {
    if (!isEmbedded) {
      throw stores;
    }
    // A running service holds the embedded database's lock, and so must be asked.
    return throughService(path, options).catch((cause: Error) => {
      throw new Error(`${stores.message} Its service gave no backup: ${cause.message}`, { cause });
    });
  }

  try {
    return await waitFor('Backing up', saveBackup(path, writeBackup(stores.events)));
  } finally {
    await stores.close();
  }
}

async function backUp(path: string, options: Options): Promise<void> {
  const { revision, head } = process.env.FALINKS_URL
    ? await throughService(path, options)
    : await fromStores(path, options);

  printResult(
    { file: path, revision, head },
    options,
    () => `Wrote and verified ${path}: ${revision + 1} events, up to the head ${head}.`,
  );
}

export function define(command: Command): void {
  withServiceOptions(command)
    .description(
      'Write the whole workspace to one private file, whether or not its service is running. ' +
        'DATABASE_URL, EVENTSTORE_URL and FALINKS_WORKSPACE apply as for `falinks serve`.',
    )
    .argument('<file>', 'it holds the conversations, so keep it as safe as the datasets')
    .option('--json', 'print the result as JSON')
    .action(backUp);
}
