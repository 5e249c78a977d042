import type { Command } from 'commander';
import { printResult } from '../../terminal/output.js';

export function definePrompts(command: Command): void {
  command
    .description('copy the built-in prompts into a folder, for editing')
    .argument('<folder>', 'files that are already there stay as they are')
    .option('--json', 'print JSON')
    .action(async (folder: string, options: { json?: boolean }) => {
      const { copyPrompts } = await import('#libs/judge');
      const copied = await copyPrompts(folder);
      const words = `Copied ${copied.length} prompts. Use them with --prompts ${folder}`;
      printResult({ folder, copied }, options, () => words);
    });
}
