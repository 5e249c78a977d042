import type { Command } from 'commander';
import { integerFrom, parseShare } from '../terminal/options.js';
import { withSamplingOptions } from './batch/sampling-options.js';
import type { DemoOptions } from './demo/run.js';

export function define(command: Command): void {
  command
    .description(
      'Have simulated labelers finish a batch, and write its export, history and report. ' +
        'It runs on a scratch database of its own, whatever the settings say, and touches no real data.',
    )
    .argument('[file]', 'a dataset (default: a small fictional example)');
  withSamplingOptions(command, 25)
    .option('--labelers <count>', 'how many (default: responses + 4)', integerFrom(1, 200))
    .option(
      '--disagreement <share>',
      'the share of fields on which a labeler departs from the truth, such as 0.2 or 20%',
      parseShare,
      0.05,
    )
    .option('-o, --out <folder>', 'where to write the files (default: a new temporary folder)')
    .option('--json', 'print JSON')
    .action(async (file: string | undefined, options: DemoOptions) => {
      await (await import('./demo/run.js')).runDemo(file, options);
    });
}
