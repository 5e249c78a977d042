import type { Command } from 'commander';
import { checkSpares, type OutputOptions, present, withOutput } from './report/output.js';
import { loadExports, type SourceOptions, withSources } from './report/sources.js';

async function run(sources: string[], options: SourceOptions & OutputOptions): Promise<void> {
  checkSpares(sources, options);
  const exports = await loadExports(sources, options);

  const { buildReport, REPORT_WRITERS, reportSummary } = await import('#libs/report');
  const report = buildReport(exports, { partition: options.partition });
  await present(report, { summarize: reportSummary, writers: REPORT_WRITERS }, options);
}

export function define(command: Command): void {
  command.description(
    'Say whether the judge can be believed, from one or more batches. Export files need no ' +
      'service. CSV holds the disagreements alone.',
  );
  withOutput(withSources(command), ['json', 'html', 'md', 'csv']).action(run);
}
