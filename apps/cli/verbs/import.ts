import { basename } from 'node:path';
import type { Command } from 'commander';
import { type CallOptions, connect, uploadDataset, withCallOptions } from '../service/index.js';
import { printResult } from '../terminal/output.js';
import { counted } from '../terminal/words.js';

interface ImportOptions extends CallOptions {
  name?: string;
}

const MAX_NAME_CHARACTERS = 200;

async function importDataset(path: string, options: ImportOptions): Promise<void> {
  const fileName = path === '-' ? undefined : basename(path).slice(-MAX_NAME_CHARACTERS);
  const imported = await uploadDataset(await connect(options), path, options.name ?? fileName);

  printResult(imported, options, ({ id, conversations, conclusions }) =>
    [
      `Dataset ${id} holds ${counted(conversations, 'conversation')} and ${counted(conclusions, 'conclusion')}.`,
      `See what labeling it would take: falinks batch plan --dataset ${id}`,
    ].join('\n'),
  );
}

export function define(command: Command): void {
  command
    .description(
      'Import conversations and judged conclusions, all or nothing. ' +
        'The same content gives the same dataset again. The format is in docs/datasets.md.',
    )
    .argument('<file>', 'JSON Lines or one JSON document; - reads standard input')
    .option('--name <name>', "the dataset's name (default: the file's)");
  withCallOptions(command).action(importDataset);
}
