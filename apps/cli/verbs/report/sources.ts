import { type Command, Option } from 'commander';
import type { Partition } from '#events';
import type { Export } from '#libs/export';
import { type ServiceOptions, withServiceOptions } from '../../service/options.js';
import { isFile } from '../../terminal/paths.js';

export interface SourceOptions extends ServiceOptions {
  partition?: Partition;
  partial?: boolean;
  at?: string;
}

/** Adds the argument and the options that say which labels are meant. */
export function withSources(command: Command): Command {
  const partition = new Option(
    '--partition <name>',
    "this partition alone; only naming the holdout lists the holdout's conclusions",
  );
  return withServiceOptions(
    command
      .argument('[sources...]', 'export files, or ids or names of batches (default: the latest)')
      .addOption(partition.choices(['non_holdout', 'holdout']))
      .option('--partial', 'accept a batch that has unresolved pairs')
      .option('--at <revision>', 'the batches as of a revision, or of an ISO time with its zone'),
  );
}

async function fetchExport(batch: string | undefined, options: SourceOptions): Promise<Export> {
  const { connect, pickBatch } = await import('../../service/index.js');
  const api = await connect(options);
  const { id } = await pickBatch(api, batch);
  const query = { partial: options.partial, at: options.at };
  return api.get('/api/batches/{id}/export', { params: { path: { id }, query } });
}

async function readExport(path: string, { at }: SourceOptions): Promise<Export> {
  if (at !== undefined) {
    throw new Error(`--at needs a batch of the service, and ${path} is a file of one revision.`);
  }
  const { readExportFile } = await import('#libs/export');
  return readExportFile(path);
}

export async function loadExports(sources: string[], options: SourceOptions): Promise<Export[]> {
  const exports: Export[] = [];
  for (const source of sources) {
    exports.push(await (isFile(source) ? readExport : fetchExport)(source, options));
  }
  return sources.length > 0 ? exports : [await fetchExport(undefined, options)];
}
