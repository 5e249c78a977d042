import type { Command } from 'commander';
import type { RubricStatus } from '#libs/rubrics';
import { printResult } from '../../terminal/output.js';

function defineOnStatus(command: Command, exitCodeOf: (found: RubricStatus) => number): void {
  command
    .argument('<file>', 'a rubric, or a decision file that names one under "rubric"')
    .option('--json', 'print JSON')
    .action(async (path: string, options: { json?: boolean }) => {
      const { statusOfFile } = await import('#libs/rubrics');
      const found = await statusOfFile(path);

      process.exitCode = exitCodeOf(found);
      printResult(
        found,
        options,
        ({ rubric, status, reason, digest }) =>
          `${rubric} is ${status}: ${reason}.\nDigest ${digest}`,
      );
    });
}

export function defineStatus(command: Command): void {
  command.description("show a rubric's digest and whether its calibration still holds");
  defineOnStatus(command, () => 0);
}

export function defineGate(command: Command): void {
  command.description('exit 0 only if this very rubric is usable, else 1');
  defineOnStatus(command, ({ status }) => (status === 'usable' ? 0 : 1));
}
