import type { Command } from 'commander';
import { type CallOptions, connect, withCallOptions } from '../service/index.js';
import { printResult } from '../terminal/output.js';
import { waitFor } from '../terminal/waiting.js';
import { describeReprojection } from './reproject/text.js';

interface ReprojectOptions extends CallOptions {
  rules?: string;
  apply?: boolean;
}

async function reproject(options: ReprojectOptions): Promise<void> {
  let rules;
  if (options.rules !== undefined) {
    const { readRules } = await import('./reproject/rules-file.js');
    rules = await readRules(options.rules);
  }

  const api = await connect(options);
  const running = api.post('/api/reprojections', {
    body: { rules, apply: options.apply ?? false },
  });
  const result = await waitFor('Re-projecting', running, async () => {
    const { progress } = await api.get('/api/reprojections/latest');
    return [Math.floor(progress * 100), 100];
  });
  printResult(result, options, describeReprojection);
}

export function define(command: Command): void {
  command
    .description(
      'Rebuild the read models from the log beside the live ones, while labeling goes on, ' +
        'and show what would change. No answer is touched, and strata stay as sampled.',
    )
    .option(
      '--rules <file>',
      'YAML or JSON with the rules to change, such as "triviality_max_derivable: 1"',
    )
    .option('--apply', 'record the rules, and swap in the rebuilt read models');
  withCallOptions(command).action(reproject);
}
