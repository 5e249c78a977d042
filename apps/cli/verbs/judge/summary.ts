import type { Command } from 'commander';
import { printResult } from '../../terminal/output.js';
import { describeSummary } from './wording.js';

export function defineSummary(command: Command): void {
  command
    .description('give all eight criteria of a run')
    .argument('<dataset>', 'a judged dataset')
    .option('--report <file>', "a calibration report's JSON, whose corrected rates then come first")
    .option('--json', 'print JSON')
    .action(async (path: string, options: { report?: string; json?: boolean }) => {
      const { readDatasetFile } = await import('#libs/dataset');
      const { readCalibration, summarize } = await import('#libs/judge');
      const report = options.report === undefined ? null : await readCalibration(options.report);
      printResult(summarize(await readDatasetFile(path), report), options, describeSummary);
    });
}
