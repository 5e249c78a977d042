import type { Command } from 'commander';
import {
  connect,
  deliver,
  pickBatch,
  type ServiceOptions,
  withServiceOptions,
} from '../service/index.js';
import { AT_OPTION, BATCH_ARGUMENT } from './history/options.js';
import { defineTimeline } from './history/timeline.js';
import { defineWhy } from './history/why.js';

interface Options extends ServiceOptions {
  at?: string;
  out?: string;
}

async function write(batch: string | undefined, options: Options): Promise<void> {
  const api = await connect(options);
  const { id } = await pickBatch(api, batch);
  const params = { path: { id }, query: { at: options.at } };

  await deliver(
    await api.get('/api/batches/{id}/history', { params, parseAs: 'stream' }),
    options.out,
  );
}

export function define(command: Command): void {
  command.description("Write a batch's history for `falinks audit`, or read it in plain words.");

  withServiceOptions(command.command('write', { isDefault: true }))
    .summary('write the history file (the default)')
    .description('Write all that a replay needs, as JSON Lines. It holds no conversation or token.')
    .argument(...BATCH_ARGUMENT)
    .option(...AT_OPTION)
    .option('-o, --out <file>', 'write to this file, not to standard output')
    .action(write);

  defineTimeline(command);
  defineWhy(command);
}
