import type { Command } from 'commander';
import { DEFAULT_DATA_FOLDER } from '#libs/settings';

export interface ServiceOptions {
  data?: string;
}

/** Adds `--data` to a command that calls the service. */
export function withServiceOptions(command: Command): Command {
  return command.option(
    '--data <folder>',
    "the local service's data folder; FALINKS_URL and FALINKS_TOKEN name another service",
    DEFAULT_DATA_FOLDER,
  );
}
