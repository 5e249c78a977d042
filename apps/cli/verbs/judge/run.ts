import { format, parse } from 'node:path';
import type { Command } from 'commander';
import type { JudgedDataset, JudgingOptions } from '#libs/judge';
import { parseInteger, parseList } from '../../terminal/options.js';
import { printResult } from '../../terminal/output.js';
import {
  type CallingOptions,
  protectInputs,
  requireOptions,
  withCallingOptions,
  withSettings,
} from './calling.js';
import { describeSummary, describeUsage } from './wording.js';

interface Options extends CallingOptions {
  criteria?: string[];
  sample?: string;
  earlier?: string;
  prompts?: string;
  answerKeys?: string;
  seed: number;
}

const SAMPLE_NOTE =
  'Only the sample was judged, and it is not proportional: use this run with falinks compare, ' +
  'and judge everything before you import one.';

async function readOptions(options: Options): Promise<JudgingOptions> {
  const { readJudgeRunFile } = await import('#libs/dataset');
  const { loadPrompts, readAnswerKeys, readSample } = await import('#libs/judge');
  const { seed, criteria, sample, earlier, answerKeys } = options;
  return {
    seed,
    criteria,
    prompts: await loadPrompts(options.prompts),
    sample: sample === undefined ? undefined : await readSample(sample),
    earlier: earlier === undefined ? undefined : await readJudgeRunFile(earlier),
    answerKeys: answerKeys === undefined ? undefined : await readAnswerKeys(answerKeys),
  };
}

function describeCriteria({ criteria }: JudgedDataset): string[] {
  return criteria.map(({ criterion, asked, not_applicable: skipped }) => {
    const rest = skipped > 0 ? `; it does not apply to ${skipped} more` : '';
    return `  ${criterion.padEnd(17)}${String(asked).padStart(7)} to judge${rest}`;
  });
}

/** Returns the paths that it wrote. */
async function writeResult(judged: JudgedDataset, out: string, options: Options) {
  const { writeWholeFile } = await import('#libs/files');
  await writeWholeFile(out, judged.lines());
  if (judged.answerKeys.length === 0) {
    return [out];
  }

  // Keys that the operator supplied may have been corrected by hand under the usual name.
  const ext = options.answerKeys === undefined ? '.answer-keys.jsonl' : '.used-answer-keys.jsonl';
  const keysPath = format({ ...parse(out), base: undefined, ext });
  await writeWholeFile(
    keysPath,
    judged.answerKeys.map((key) => `${JSON.stringify(key)}\n`),
  );
  return [out, keysPath];
}

async function run(path: string, options: Options): Promise<void> {
  const { out, dryRun } = options;
  requireOptions(options, ['endpoint', 'model', 'out']);
  protectInputs(out, [path, options.sample, options.earlier, options.answerKeys]);

  const { readDatasetFile } = await import('#libs/dataset');
  const { judgeDataset, Runner, summarize } = await import('#libs/judge');
  const dataset = await readDatasetFile(path);
  const judging = await readOptions(options);
  const judged = await withSettings(options, (settings) =>
    judgeDataset(dataset, new Runner(settings), judging),
  );

  const { usage, criteria } = judged;
  if (dryRun || out === undefined) {
    const lines = [describeUsage(usage, true), ...describeCriteria(judged)];
    printResult({ dry_run: true, usage, criteria }, options, () => lines.join('\n'));
    return;
  }
  const files = await writeResult(judged, out, options);
  const summary = summarize(await readDatasetFile(out), null);
  const caution = options.sample === undefined ? '' : `\n${SAMPLE_NOTE}`;
  const ending = `${describeUsage(usage)}\nWrote ${files.join(' and ')}.${caution}`;
  printResult(
    { files, usage, criteria, summary },
    options,
    () => `${describeSummary(summary)}\n\n${ending}`,
  );
}

export function defineRun(command: Command): void {
  command
    .description('judge a dataset, and write it ready for import and compare (the default)')
    .showHelpAfterError('See falinks judge --help and falinks judge run --help.')
    .argument('<dataset>', 'conversations and conclusions, judged before or not')
    .option('--model <id>', 'the model to ask')
    .option('--criteria <names>', 'only these, separated by commas (default: all eight)', parseList)
    .option('--sample <export>', "only what a batch sampled, from the batch's export")
    .option('--earlier <run>', "keep this run's comparison conversations (default: the dataset's)")
    .option('--prompts <folder>', 'prompts that replace the built-in ones')
    .option('--answer-keys <file>', 'checked answer keys to use for coverage')
    .option('--seed <integer>', 'chooses new comparison conversations', parseInteger, 1);
  withCallingOptions(command).action(run);
}
