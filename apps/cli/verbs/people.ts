import type { Command } from 'commander';
import { withCallOptions } from '../service/index.js';
import { defineCorrections } from './people/corrections.js';
import { defineRoster } from './people/roster.js';

export function define(command: Command): void {
  command.description('Manage the roster. A person is given by their id, or by a unique name.');
  defineRoster(command);
  defineCorrections(command);
  command.commands.forEach(withCallOptions);
}
