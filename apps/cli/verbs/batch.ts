import type { Command } from 'commander';
import { withCallOptions } from '../service/index.js';
import { defineCorrections } from './batch/corrections.js';
import { defineListings } from './batch/listings.js';
import { defineStart } from './batch/start.js';
import { defineStatus } from './batch/status.js';

export function define(command: Command): void {
  command.description(
    'Plan, start and follow batches. A batch is given by its id, or by a unique name. ' +
      'A pair is one sampled conclusion under one criterion.',
  );
  defineStart(command);
  defineStatus(command);
  defineListings(command);
  defineCorrections(command);
  command.commands.forEach(withCallOptions);
}
