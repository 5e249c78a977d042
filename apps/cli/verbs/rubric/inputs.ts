import type { Command } from 'commander';
import type { HumanLabels, JudgeLabels, Rubric } from '#libs/rubrics';
import {
  type CallOptions,
  connect,
  pickBatch,
  type ServiceOptions,
  withCallOptions,
} from '../../service/index.js';
import { isFile } from '../../terminal/paths.js';

export interface LabelSources {
  rubricPath: string;
  /** A sheet, an export, or a batch of the service. */
  human: string;
  /** Without one, the labels that the service has stored. */
  judgePath?: string;
}

/** Defines a verb that sets people's labels beside the judge's. */
export function defineOnLabels(
  command: Command,
  run: (sources: LabelSources, options: CallOptions) => Promise<void>,
): void {
  command
    .argument('<rubric>', 'the rubric (YAML or JSON)')
    .argument('<labels>', "a sheet (CSV or .xlsx), a batch's id or name, or a batch's export")
    .argument('[judge]', 'JSON Lines of {run_id, label, rationale} (default: the stored labels)');
  withCallOptions(command).action((rubricPath: string, human: string, judgePath?: string) =>
    run({ rubricPath, human, judgePath }, command.opts()),
  );
}

async function storedLabels(rubric: Rubric, options: ServiceOptions): Promise<JudgeLabels> {
  const { rubricDigest, rubricName } = await import('#libs/rubrics');
  const api = await connect(options);
  const labels: JudgeLabels = new Map();
  const query: { digest: string; at?: number; after?: string } = { digest: rubricDigest(rubric) };

  do {
    const page = await api.get('/api/rubrics/labels', { params: { query } });
    page.labels.forEach(({ run_id, label }) => labels.set(run_id, label));
    query.at = page.at;
    query.after = page.next ?? undefined;
  } while (query.after !== undefined);

  if (labels.size === 0) {
    throw new Error(
      `No labels are stored for ${rubricName(rubric)} as it now reads. ` +
        'Name the judge\'s file, or store it with "falinks rubric score".',
    );
  }
  return labels;
}

async function humanLabels(
  source: string,
  rubric: Rubric,
  judge: JudgeLabels,
  options: ServiceOptions,
): Promise<HumanLabels> {
  const { labelsOfBatch, readSheet } = await import('#libs/rubrics');

  if (!isFile(source)) {
    const api = await connect(options);
    const { id } = await pickBatch(api, source);
    const params = { path: { id }, query: { partial: true } };
    return labelsOfBatch(await api.get('/api/batches/{id}/export', { params }), rubric);
  }
  if (/\.jsonl?$/i.test(source)) {
    const { readExportFile } = await import('#libs/export');
    return labelsOfBatch(await readExportFile(source), rubric);
  }
  return readSheet(source, rubric, judge.keys());
}

export async function readLabels(sources: LabelSources, options: ServiceOptions) {
  const { readJudgeOutput, readRubric } = await import('#libs/rubrics');
  const rubric = await readRubric(sources.rubricPath);
  const judge = await (sources.judgePath === undefined
    ? storedLabels(rubric, options)
    : readJudgeOutput(sources.judgePath, rubric));
  return { rubric, judge, human: await humanLabels(sources.human, rubric, judge, options) };
}
