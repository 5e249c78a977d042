import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import type { Command } from 'commander';
import type { SheetPlan } from '#libs/rubrics';
import { parseInteger, parseList } from '../../terminal/options.js';
import { printResult } from '../../terminal/output.js';
import { printWarnings } from './wording.js';

type LabelOptions = SheetPlan & { json?: boolean };

async function run(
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

export function defineLabel(command: Command): void {
  command
    .description('draw a sample of runs and write it as a sheet for people to label')
    .argument('<rubric>', 'the rubric (YAML or JSON)')
    .argument('<items>', 'JSON Lines of {run_id, output | outputs, input?, stratum?, variant?}')
    .argument('<sheet>', 'the CSV file to write')
    .option('-n, --size <runs>', 'how many runs to draw', parseInteger, 150)
    .option('--seed <integer>', 'fixes the sample', parseInteger, 1)
    .option('--raters <names>', 'comma-separated names', parseList, ['rater-1', 'rater-2'])
    .option('--overlap <runs>', 'how many runs go to every rater', parseInteger, 30)
    .option('--json', 'print JSON')
    .action(run);
}
