import { statSync } from 'node:fs';
import { extname } from 'node:path';
import { type Command, Option } from 'commander';
import { deliver } from '../../service/download.js';
import { printable } from '../../terminal/output.js';

export interface OutputOptions {
  format?: string;
  json?: boolean;
  out?: string;
}

type Writer<Result> = (result: Result) => string | Promise<string>;

/** By format. */
type Writers<Result> = Record<string, Writer<Result>>;

export function withOutput(command: Command, formats: string[]): Command {
  const format = new Option('--format <name>', 'by default that of --out, else summary');
  return command
    .addOption(format.choices(['summary', ...formats]))
    .addOption(new Option('--json', 'the same as --format json').conflicts('format'))
    .option('-o, --out <file>', 'write this file, and print the summary');
}

function identityOf(path: string): string | undefined {
  const found = statSync(path, { throwIfNoEntry: false });
  return found && `${found.dev} ${found.ino}`;
}

export function checkSpares(inputs: string[], { out }: OutputOptions): void {
  const target = out === undefined ? undefined : identityOf(out);
  if (target && inputs.some((input) => identityOf(input) === target)) {
    throw new Error(`--out would write over ${out}, which this command reads. Name another file.`);
  }
}

export async function present<Result>(
  result: Result,
  { summarize, writers }: { summarize: (result: Result) => string; writers: Writers<Result> },
  { format, json, out }: OutputOptions,
): Promise<void> {
  const file = out === '-' ? undefined : out;
  const implied = file === undefined ? 'summary' : extname(file).slice(1).toLowerCase();
  const summary = () => `${printable(summarize(result))}\n`;
  const write = new Map<string, Writer<Result>>([
    ['summary', summary],
    ...Object.entries(writers),
  ]).get(json ? 'json' : (format ?? implied));
  if (!write) {
    const endings = Object.keys(writers).map((name) => `.${name}`);
    throw new Error(`Give --format, or end the name ${file} with one of ${endings.join(', ')}.`);
  }

  const text = await write(result);
  if (file === undefined) {
    process.stdout.write(process.stdout.isTTY ? printable(text) : text);
  } else {
    await deliver([text], file);
    process.stdout.write(summary());
  }
}
