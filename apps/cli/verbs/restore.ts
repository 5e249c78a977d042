import type { Command } from 'commander';
import { DEFAULT_DATA_FOLDER, readSettings } from '#libs/settings';
import { printResult } from '../terminal/output.js';
import { readWithProgress } from './history/reading.js';

interface Options {
  data: string;
  json?: boolean;
}

async function restore(path: string, options: Options): Promise<void> {
  const { restoreBackup, verifyBackup } = await import('#libs/backup');
  const { namingFile } = await import('#libs/files');
  const { Stores } = await import('#libs/log');
  const settings = await readSettings({ data: options.data });

  const verified = await namingFile(path, () => readWithProgress('Verifying', path, verifyBackup));
  const stores = await Stores.open(settings);

  try {
    if (!(await stores.tryWriterLock())) {
      throw new Error('A service is running on this workspace. Stop it, and restore again.');
    }
    await readWithProgress('Restoring', path, (bytes) =>
      restoreBackup(stores.events, bytes, verified),
    );
  } finally {
    await stores.close();
  }

  const { revision, head } = verified;
  printResult(
    { revision, head },
    options,
    () =>
      `Restored ${revision + 1} events, up to the head ${head}. Start it with \`falinks serve\`.`,
  );
}

export function define(command: Command): void {
  command
    .description(
      'Verify a backup, then load it into an empty workspace whose service is stopped. ' +
        'DATABASE_URL, EVENTSTORE_URL and FALINKS_WORKSPACE apply as for `falinks serve`.',
    )
    .argument('<file>', 'written by `falinks backup`')
    .option('--data <folder>', 'the folder of the embedded database', DEFAULT_DATA_FOLDER)
    .option('--json', 'print the result as JSON')
    .action(restore);
}
