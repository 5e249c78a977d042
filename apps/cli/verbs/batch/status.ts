import type { Command } from 'commander';
import {
  AT_HELP,
  BATCH_HELP,
  type CallOptions,
  connect,
  listBatches,
  pickBatch,
} from '../../service/index.js';
import { printResult } from '../../terminal/output.js';
import { table } from '../../terminal/table.js';
import { waitFor } from '../../terminal/waiting.js';
import { minute } from '../../terminal/words.js';
import { describeStatus } from './status-text.js';

interface StatusOptions extends CallOptions {
  at?: string;
  full?: boolean;
}

async function list(options: CallOptions): Promise<void> {
  printResult(await listBatches(await connect(options)), options, (batches) =>
    batches.length === 0
      ? 'There is no batch yet. Plan one with "falinks batch plan".'
      : table(batches, {
          Id: ({ id }) => id,
          Status: ({ status }) => status,
          Pairs: ({ pairs }) => pairs,
          Resolved: ({ resolved }) => resolved,
          Shortfalls: ({ shortfall_count }) => shortfall_count,
          Dataset: ({ dataset }) => dataset,
          Created: ({ created_at }) => minute(created_at),
          Name: ({ name }) => name ?? '',
        }),
  );
}

async function status(words: string | undefined, options: StatusOptions): Promise<void> {
  const api = await connect(options);
  const { id } = await pickBatch(api, words);
  const params = { path: { id }, query: { at: options.at } };
  const [batch, agreement] = await waitFor(
    'Reading the batch',
    Promise.all([
      api.get('/api/batches/{id}', { params }),
      api.get('/api/batches/{id}/agreement', { params }),
    ]),
  );
  printResult({ ...batch, agreement }, options, (result) => describeStatus(result, options));
}

export function defineStatus(batch: Command): void {
  batch.command('list').description('list the batches, oldest first').action(list);
  batch
    .command('status')
    .description('show progress, agreement, and each shortfall with who is excluded and why')
    .argument('[batch]', BATCH_HELP)
    .option('--at <when>', AT_HELP)
    .option('--full', 'also show the cells, and more than the first shortfalls')
    .action(status);
}
