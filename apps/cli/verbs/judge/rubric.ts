import type { Command } from 'commander';
import { printResult } from '../../terminal/output.js';
import {
  type CallingOptions,
  countUpTo,
  protectInputs,
  requireOptions,
  withCallingOptions,
  withSettings,
} from './calling.js';
import { describeUsage } from './wording.js';

async function run(
  rubricPath: string,
  itemsPath: string,
  options: CallingOptions & { times?: number },
): Promise<void> {
  const { out, times, dryRun } = options;
  requireOptions(options, ['endpoint', 'out']);
  protectInputs(out, [rubricPath, itemsPath]);

  const { writeWholeFile } = await import('#libs/files');
  const { readItems, readRubric } = await import('#libs/rubrics');
  const judge = await import('#libs/judge');
  const rubric = await readRubric(rubricPath);
  const items = await readItems(itemsPath);
  const prompts = await judge.loadPrompts();
  const { usage, records } = await withSettings(options, (settings) => {
    const runner = new judge.Runner(judge.withRubricJudge(settings, rubric));
    const judging = { rubric, items, prompts, runner };
    return times === undefined ? judge.labelItems(judging) : judge.scoreItems(judging, times);
  });

  if (dryRun || out === undefined) {
    printResult({ dry_run: true, usage }, options, () => describeUsage(usage, true));
    return;
  }
  await writeWholeFile(
    out,
    records.map((record) => `${JSON.stringify(record)}\n`),
  );
  printResult({ files: [out], usage }, options, () => `${describeUsage(usage)}\nWrote ${out}.`);
}

export function defineRubric(command: Command): void {
  command
    .description("label items with a rubric's judge, for falinks rubric")
    .argument('<rubric>', 'the rubric, which names the model and the prompt')
    .argument('<items>', 'JSON Lines of {run_id, output | outputs, input}');
  withCallingOptions(command).action(run);
}

export function defineScores(command: Command): void {
  command
    .description("score items several times with a rubric's judge, for falinks check")
    .argument('<rubric>', 'the rubric, which names the model and the prompt')
    .argument('<items>', "JSON Lines of items whose run_id is their case's id")
    .option('--times <count>', 'how often to ask about each item', countUpTo(100), 3);
  withCallingOptions(command).action(run);
}
