import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { type Command, Option } from 'commander';
import type { SheetPlan } from '#libs/rubrics';
import { withCallOptions } from '../../service/index.js';
import { parseInteger, parseList } from '../../terminal/options.js';
import { printResult } from '../../terminal/output.js';
import { type BatchOptions, labelInBatch } from './label-batch.js';
import { printWarnings } from './wording.js';

type LabelOptions = SheetPlan & BatchOptions & { batch?: boolean };

async function writeSheet(
  rubricPath: string,
  itemsPath: string,
  sheetPath: string,
  options: LabelOptions,
) {
  if (existsSync(sheetPath)) {
    throw new Error(`${sheetPath} exists and may hold labels. Name a new file.`);
  }
  if (/\.xlsx?$/i.test(sheetPath)) {
    throw new Error('The sheet is written as CSV, which spreadsheets open. Name a .csv file.');
  }

  const { makeSheet, readItems, readRubric } = await import('#libs/rubrics');
  const rubric = await readRubric(rubricPath);
  const items = await readItems(itemsPath);
  const { csv, ...summary } = makeSheet(rubric, items, options);
  await writeFile(sheetPath, csv, { flag: 'wx' });

  printWarnings(summary.warnings);
  const result = { sheet: sheetPath, runs: items.length, seed: options.seed, ...summary };
  printResult(result, options, ({ sampled, runs, seed, raters, aliased }) =>
    [
      `Wrote ${sheetPath}: ${sampled} of ${runs} runs, drawn with seed ${seed}.`,
      ...raters.map(({ rater, rows }) => `  ${rater}: ${rows} rows`),
      ...(aliased ? ['Aliases stand in for the run ids, to keep the raters blind.'] : []),
      'Fill in the label column, then run falinks rubric calibrate.',
    ].join('\n'),
  );
}

function run(
  rubricPath: string,
  itemsPath: string,
  sheetPath: string | undefined,
  options: LabelOptions,
): Promise<void> {
  if (options.batch && sheetPath === undefined) {
    return labelInBatch(rubricPath, itemsPath, options);
  }
  if (!options.batch && sheetPath !== undefined) {
    return writeSheet(rubricPath, itemsPath, sheetPath, options);
  }
  throw new Error('Either name the sheet to write, or give --batch to label in the web app.');
}

export function defineLabel(command: Command): void {
  command
    .description('draw a sample of runs for people to label, in a sheet or in the web app')
    .argument('<rubric>', 'the rubric (YAML or JSON)')
    .argument('<items>', 'JSON Lines of {run_id, output | outputs, input?, stratum?, variant?}')
    .argument('[sheet]', 'the CSV file to write')
    .addOption(new Option('--batch', 'open a batch in the service instead').conflicts('raters'))
    .option('--name <name>', "the batch's name (default: the rubric's id@version)")
    .option('-n, --size <runs>', 'how many runs to draw', parseInteger, 150)
    .option('--seed <integer>', 'fixes the sample', parseInteger, 1)
    .option('--raters <names>', 'comma-separated names', parseList, ['rater-1', 'rater-2'])
    .option(
      '--overlap <runs>',
      'how many runs go to every rater; in a batch, to two',
      parseInteger,
      30,
    );
  withCallOptions(command).action(run);
}
