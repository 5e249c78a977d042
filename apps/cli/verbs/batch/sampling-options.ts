import type { Command } from 'commander';
import { integerFrom, parseInteger } from '../../terminal/options.js';

export interface SamplingOptions {
  n: number;
  responses: number;
  seed: number;
}

export function withSamplingOptions(command: Command, defaultN: number): Command {
  return command
    .option(
      '-n, --n <count>',
      'for each criterion, how many judge passes to sample, and as many failures',
      integerFrom(1),
      defaultN,
    )
    .option('--responses <count>', 'how many labelers answer each task', integerFrom(1, 3), 2)
    .option('--seed <integer>', 'the same seed draws the same sample', parseInteger, 1);
}
