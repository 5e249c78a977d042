import { statSync } from 'node:fs';
import { type Command, InvalidArgumentError } from 'commander';
import type { RunnerSettings } from '#libs/judge';
import { parseInteger } from '../../terminal/options.js';
import { startProgress } from '../../terminal/progress.js';

const DEFAULT_KEY_VARIABLE = 'FALINKS_JUDGE_API_KEY';
const BACKOFF_MS = 500;

/** The options of every command that calls a model. */
export interface CallingOptions {
  out?: string;
  endpoint?: string;
  model?: string;
  apiKeyEnv?: string;
  parameters?: Record<string, unknown>;
  concurrency: number;
  attempts: number;
  timeout: number;
  maxCalls?: number;
  maxTokens?: number;
  cache: string;
  dryRun?: boolean;
  json?: boolean;
}

export function countUpTo(most: number): (text: string) => number {
  return (text) => {
    const count = parseInteger(text);
    if (count < 1 || count > most) {
      throw new InvalidArgumentError(`It must be from 1 to ${most}.`);
    }
    return count;
  };
}

function parseParameters(text: string): Record<string, unknown> {
  try {
    if (text.trimStart().startsWith('{')) {
      return JSON.parse(text) as Record<string, unknown>;
    }
  } catch {
    // Refused below, with an example.
  }
  throw new InvalidArgumentError('It must be a JSON object, such as \'{"temperature":0}\'.');
}

export function withCallingOptions(command: Command): Command {
  const cap = countUpTo(Number.MAX_SAFE_INTEGER);
  return command
    .option('--out <file>', 'where to write the result')
    .option('--endpoint <url>', 'the base URL of an OpenAI-compatible API')
    .option('--api-key-env <name>', `the variable with its key (default: ${DEFAULT_KEY_VARIABLE})`)
    .option('--parameters <json>', 'more members for every request', parseParameters)
    .option('--dry-run', 'count calls and tokens, and send nothing')
    .option('--max-calls <count>', 'stop after this many requests', cap)
    .option('--max-tokens <count>', 'stop at this many tokens, input and output', cap)
    .option('--concurrency <count>', 'requests under way at once', countUpTo(256), 8)
    .option('--attempts <count>', 'tries for each call', countUpTo(20), 4)
    .option('--timeout <seconds>', 'the longest wait for one answer', countUpTo(300), 120)
    .option('--cache <folder>', 'where answers are kept', '.falinks-cache')
    .option('--json', 'print JSON');
}

/** A real run needs these named. A dry run does without. */
export function requireOptions(options: CallingOptions, names: (keyof CallingOptions)[]): void {
  const absent = names.filter((name) => !options[name]).map((name) => `--${name}`);
  if (absent.length > 0 && !options.dryRun) {
    throw new Error(`Nothing was sent: give ${absent.join(' and ')}, or --dry-run to count first.`);
  }
}

export function protectInputs(out: string | undefined, inputs: (string | undefined)[]): void {
  const statOf = (path?: string) =>
    path === undefined ? undefined : statSync(path, { throwIfNoEntry: false, bigint: true });
  const target = statOf(out);
  if (target && !target.isFile()) {
    throw new Error(`${out} is not a file. Give --out the name of one.`);
  }
  if (
    target &&
    inputs.map(statOf).some((input) => input?.ino === target.ino && input.dev === target.dev)
  ) {
    throw new Error(`${out} is also read by this run. Give --out another name.`);
  }
}

function apiKeyOf({ apiKeyEnv, dryRun }: CallingOptions): string | undefined {
  const key = process.env[apiKeyEnv ?? DEFAULT_KEY_VARIABLE]?.trim();
  if (apiKeyEnv !== undefined && !key && !dryRun) {
    // The value is not repeated: it may be the key itself, given by mistake.
    throw new Error('The environment variable that --api-key-env names is not set.');
  }
  return key;
}

/** Does some work with a runner's settings, under a progress bar. */
export async function withSettings<Result>(
  options: CallingOptions,
  work: (settings: RunnerSettings) => Promise<Result>,
): Promise<Result> {
  const { concurrency, attempts, maxCalls, maxTokens, dryRun = false } = options;
  const progress = startProgress(dryRun ? 'Counting' : 'Judging');
  try {
    return await work({
      url: options.endpoint ?? '',
      model: options.model ?? '',
      apiKey: apiKeyOf(options),
      parameters: options.parameters ?? {},
      cacheFolder: options.cache,
      timeoutMs: options.timeout * 1000,
      backoffMs: BACKOFF_MS,
      concurrency,
      attempts,
      maxCalls,
      maxTokens,
      dryRun,
      onProgress: (done, total) => progress.update(done, total),
    });
  } finally {
    progress.stop();
  }
}
