import type { Command } from 'commander';
import { type CallOptions, connect, nameAndId, pickBatch } from '../../service/index.js';
import { printResult } from '../../terminal/output.js';

async function close(words: string, options: CallOptions): Promise<void> {
  const api = await connect(options);
  const batch = await pickBatch(api, words);
  const { id } = batch;
  const done = await api.post('/api/batches/{id}/close', { params: { path: { id } } });
  printResult(
    { ...done, id },
    options,
    () => `Batch ${nameAndId(batch)} is closed. Its labels remain: falinks export ${id} --partial`,
  );
}

async function retract(lease: string, options: CallOptions & { reason: string }): Promise<void> {
  const api = await connect(options);
  const done = await api.post('/api/leases/{lease}/retract', {
    params: { path: { lease } },
    body: { reason: options.reason },
  });
  printResult({ ...done, lease }, options, () => `The answer of lease ${lease} is retracted.`);
}

export function defineCorrections(batch: Command): void {
  batch
    .command('close')
    .description('stop serving a batch for good; a partial export remains')
    .argument('<batch>', "the batch's id or name")
    .action(close);
  batch
    .command('retract')
    .description('retract one answer: its adjudication is void, and its slot reopens for another')
    .argument('<lease>', 'its lease, as "falinks batch pair" and the export show it')
    .requiredOption('--reason <text>', 'why; it is kept in the log')
    .action(retract);
}
