import type { Command } from 'commander';
import { type CallOptions, connect, withCallOptions } from '../../service/index.js';
import { printResult } from '../../terminal/output.js';
import { waitFor } from '../../terminal/waiting.js';
import { counted } from '../../terminal/words.js';
import { linesBody } from './upload.js';

interface ScoreOptions extends CallOptions {
  items?: string;
}

async function score(rubricPath: string, judgePath: string, options: ScoreOptions): Promise<void> {
  const { readItems, readLabelsToStore, readRubric, statusOfRubric } =
    await import('#libs/rubrics');
  const rubric = await readRubric(rubricPath);
  const { status } = await statusOfRubric(rubricPath, rubric);
  const items = options.items === undefined ? [] : await readItems(options.items);
  const labels = await readLabelsToStore(judgePath, rubric, items);
  if (labels.every(({ label }) => label === null)) {
    throw new Error(`${judgePath} holds no label that is on the rubric's scale.`);
  }

  const api = await connect(options);
  const body = await linesBody({ rubric, status }, labels);
  const stored = await waitFor('Storing', api.post('/api/rubrics/labels', body));

  printResult({ ...stored, status }, options, ({ added, invalid, model }) => {
    const what = `${counted(stored.labels, 'label')} of ${stored.rubric} by ${model}`;
    const offScale = invalid > 0 ? ` Off the scale, and stored as null: ${invalid}.` : '';
    return added
      ? `Stored ${what}, with the status ${status}.${offScale}`
      : `Nothing was added: these ${what} were stored before.`;
  });
}

export function defineScore(command: Command): void {
  command
    .description("store a judge's labels in the service; only digests of its rationales are sent")
    .argument('<rubric>', 'the rubric (YAML or JSON)')
    .argument('<judge>', 'JSON Lines of {run_id, label, rationale, tainted?}')
    .option('--items <file>', 'the runs, if only they say which are tainted');
  withCallOptions(command).action(score);
}
