import type { Command } from 'commander';
import { checkSpares, type OutputOptions, present, withOutput } from './report/output.js';
import { loadExports, type SourceOptions, withSources } from './report/sources.js';

async function run(
  runPath: string,
  sources: string[],
  options: SourceOptions & OutputOptions,
): Promise<void> {
  checkSpares([runPath, ...sources], options);
  const { readJudgeRunFile } = await import('#libs/dataset');
  const judgeRun = await readJudgeRunFile(runPath);
  const exports = await loadExports(sources, options);

  const { compareRun, COMPARISON_WRITERS, comparisonSummary } = await import('#libs/report');
  const comparison = await compareRun(exports, judgeRun, { partition: options.partition });
  await present(comparison, { summarize: comparisonSummary, writers: COMPARISON_WRITERS }, options);
}

export function define(command: Command): void {
  command
    .description('Score another judge run on the labels already collected. Nothing is stored.')
    .argument('<run>', 'a dataset file, or JSON Lines of {id, judge}');
  withOutput(withSources(command), ['json', 'html', 'md']).action(run);
}
