import type { Command } from 'commander';
import { DEFAULT_DATA_FOLDER } from '#libs/settings';

export interface ServiceOptions {
  data?: string;
}

export interface CallOptions extends ServiceOptions {
  json?: boolean;
}

export const AT_HELP = 'as of this revision, or a time such as 2026-03-09T10:15:00Z';
export const BATCH_HELP = "the batch's id or name (default: the latest)";

/** Adds `--data` to a command that calls the service. */
export function withServiceOptions(command: Command): Command {
  return command.option(
    '--data <folder>',
    "the local service's data folder; FALINKS_URL and FALINKS_TOKEN name another service",
    DEFAULT_DATA_FOLDER,
  );
}

/** Adds `--json` and `--data`. */
export function withCallOptions(command: Command): Command {
  return withServiceOptions(command.option('--json', 'print JSON'));
}
