import { type Command, InvalidArgumentError } from 'commander';
import { printResult } from '../terminal/output.js';
import { readWithProgress } from './history/reading.js';

interface Options {
  head?: string;
  export?: string;
  json?: boolean;
}

function parseHash(text: string): string {
  if (!/^[0-9a-f]{64}$/i.test(text.trim())) {
    throw new InvalidArgumentError('It must be a whole hash: 64 hexadecimal digits.');
  }
  return text.trim().toLowerCase();
}

async function readExport(path: string) {
  const { readExportFile } = await import('#libs/export');
  return readExportFile(path, { allowsMiscounts: true });
}

async function audit(path: string, options: Options): Promise<void> {
  const { auditHistory, auditInWords } = await import('#libs/audit');
  const { namingFile } = await import('#libs/files');

  const exported = options.export === undefined ? undefined : await readExport(options.export);
  const report = await namingFile(path, () =>
    readWithProgress('Auditing', path, (bytes) =>
      auditHistory(bytes, { head: options.head, export: exported }),
    ),
  );

  printResult(report, options, auditInWords);
  process.exitCode = report.verified ? 0 : 1;
}

export function define(command: Command): void {
  command
    .description(
      'Check a history file, with no service: its hash chain, every labeling rule, each sample ' +
        'and each routing decision. Exits 1 on a finding, and names the first revision at fault.',
    )
    .argument('<file>', 'written by `falinks history`')
    .option('--head <hash>', 'a hash kept elsewhere, which the chain must hold', parseHash)
    .option('--export <file>', 'an export (JSON or JSON Lines) to recompute from the history')
    .option('--json', 'print the result as JSON')
    .action(audit);
}
