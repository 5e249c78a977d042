import { extname } from 'node:path';
import { type Command, Option } from 'commander';
import type { Api } from '#libs/client';
import {
  AT_HELP,
  BATCH_HELP,
  type CallOptions,
  connect,
  deliver,
  pickBatch,
  withServiceOptions,
} from '../service/index.js';
import { printResult } from '../terminal/output.js';
import { waitFor } from '../terminal/waiting.js';

const FORMATS = ['json', 'jsonl', 'csv'] as const;

interface ExportOptions extends CallOptions {
  out?: string;
  format?: (typeof FORMATS)[number];
  partial?: boolean;
  partition?: 'holdout' | 'non_holdout';
  at?: string;
}

async function openExport(api: Api, id: string, options: ExportOptions) {
  const { ApiError } = await import('#libs/client');
  const { format, partial, partition, at } = options;
  const params = { path: { id }, query: { format, partial, partition, at } };
  try {
    return await api.get('/api/batches/{id}/export', { params, parseAs: 'stream' });
  } catch (error) {
    if (error instanceof ApiError && error.code === 'batch_unresolved') {
      throw new Error(`${error.detail} Add --partial for that.`, { cause: error });
    }
    throw error;
  }
}

async function exportBatch(batch: string | undefined, options: ExportOptions): Promise<void> {
  const file = options.out === '-' ? undefined : options.out;
  const extension = extname(file ?? '').toLowerCase();
  const format = options.format ?? FORMATS.find((each) => extension === `.${each}`) ?? 'json';
  if (options.json && file === undefined && format !== 'json') {
    throw new Error(
      `Standard output cannot be both JSON and ${format}. Drop --json, or add --out.`,
    );
  }

  const api = await connect(options);
  const { id } = await pickBatch(api, batch);
  await deliver(await waitFor('Exporting', openExport(api, id, { ...options, format })), file);
  if (options.json && file !== undefined) {
    printResult({ batch: id, file, format }, options, String);
  }
}

export function define(command: Command): void {
  command
    .description(
      "Write a batch's resolved labels with their weights, votes and answers. It changes nothing.",
    )
    .argument('[batch]', BATCH_HELP)
    .option('-o, --out <file>', 'write this file, whole or not at all (default: standard output)')
    .addOption(
      new Option('--format <format>', "the file's extension decides by default, else json").choices(
        FORMATS,
      ),
    )
    .option('--partial', 'leave out unresolved pairs, and weigh the others anew')
    .addOption(
      new Option('--partition <name>', 'only this partition').choices(['holdout', 'non_holdout']),
    )
    .option('--at <when>', AT_HELP)
    .option('--json', 'print JSON: the export or, with --out, what was written');
  withServiceOptions(command).action(exportBatch);
}
