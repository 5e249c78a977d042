import type { Command } from 'commander';

export interface LabelFiles {
  rubricPath: string;
  sheetPath: string;
  judgePath: string;
}

/** Defines a verb that sets people's labels beside the judge's. */
export function defineOnLabels(
  command: Command,
  run: (files: LabelFiles, options: { json?: boolean }) => Promise<void>,
): void {
  command
    .argument('<rubric>', 'the rubric (YAML or JSON)')
    .argument('<sheet>', 'CSV or .xlsx with the columns run_id, rater and label')
    .argument('<judge>', 'JSON Lines of {run_id, label, rationale}')
    .option('--json', 'print JSON')
    .action((rubricPath: string, sheetPath: string, judgePath: string) =>
      run({ rubricPath, sheetPath, judgePath }, command.opts()),
    );
}

export async function readLabels({ rubricPath, sheetPath, judgePath }: LabelFiles) {
  const { readJudgeOutput, readRubric, readSheet } = await import('#libs/rubrics');
  const rubric = await readRubric(rubricPath);
  const judge = await readJudgeOutput(judgePath, rubric);
  return { rubric, judge, human: await readSheet(sheetPath, rubric, judge.keys()) };
}
