import { mkdir, mkdtemp, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { type Dataset, EXAMPLE_DATASET_PATH, readDatasetFile } from '#libs/dataset';
import { readExportFile } from '#libs/export';
import { writeWholeFile } from '#libs/files';
import { minimumRoster } from '#libs/protocol';
import { buildReport, reportHtml, reportSummary } from '#libs/report';
import { DEFAULT_JUDGE_ERROR, judgeLookup } from '#libs/simulated-labelers';
import { counted, percent } from '#libs/wording';
import { unreadable } from '../../service/index.js';
import { withScratchService } from '../../service/scratch.js';
import { printNote, printResult } from '../../terminal/output.js';
import { paragraphs } from '../../terminal/table.js';
import type { SamplingOptions } from '../batch/sampling-options.js';
import { type Demo, labelBatch, type Labeled } from './label.js';

export interface DemoOptions extends SamplingOptions {
  labelers?: number;
  disagreement: number;
  out?: string;
  json?: boolean;
}

const SPARE_LABELERS = 4;

async function readDataset(path: string): Promise<Dataset> {
  try {
    if (!(await stat(path)).isFile()) {
      throw new Error(`${path} is not a file. The demo needs one that it can read twice.`);
    }
    return await readDatasetFile(path);
  } catch (error) {
    throw unreadable(path, error as Error);
  }
}

async function demoOf(file: string, options: DemoOptions): Promise<Demo> {
  const { n, responses, seed, disagreement, labelers = responses + SPARE_LABELERS } = options;
  if (labelers < minimumRoster(responses)) {
    throw new Error(
      `With --responses ${responses}, --labelers must be at least ${minimumRoster(responses)}.`,
    );
  }
  const judge = judgeLookup(await readDataset(file));
  return { file, n, responses, seed, disagreement, labelers, judge };
}

async function makeFolder(path: string): Promise<void> {
  try {
    await mkdir(path, { recursive: true });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new Error(`--out must name a folder, and ${path} cannot be one (${code}).`, {
      cause: error,
    });
  }
}

/** The files' names say what they are, and so take the place of no real export. */
async function saveBatch({ operator, batch, answers }: Labeled, out?: string) {
  const folder = resolve(out ?? (await mkdtemp(join(tmpdir(), 'falinks-demo-'))));
  const files = {
    export: join(folder, 'simulated-export.json'),
    history: join(folder, 'simulated-history.jsonl'),
    report: join(folder, 'simulated-report.html'),
  };

  const path = { id: batch };
  const params = { path, query: { partial: true } };
  await writeWholeFile(
    files.export,
    await operator.get('/api/batches/{id}/export', { params, parseAs: 'stream' }),
  );
  await writeWholeFile(
    files.history,
    await operator.get('/api/batches/{id}/history', { params: { path }, parseAs: 'stream' }),
  );

  const view = await operator.get('/api/batches/{id}', { params: { path } });
  const { status, pairs, resolved, shortfall_count: shortfalls } = view;
  return { batch, status, pairs, resolved, shortfalls, answers, files };
}

function describeOutcome(outcome: Awaited<ReturnType<typeof saveBatch>>, demo: Demo): string {
  const { pairs, resolved, shortfalls, answers, files } = outcome;
  const ending =
    resolved === pairs
      ? `completed the batch of ${counted(pairs, 'pair')}.`
      : `resolved ${resolved} of ${counted(pairs, 'pair')}. The export is partial: ` +
        `${counted(shortfalls, 'task')} found nobody whom the rules allow. Try more --labelers.`;

  return paragraphs(
    `${counted(demo.labelers, 'simulated labeler')} gave ${counted(answers, 'answer')} and ${ending}`,
    'These labels are SIMULATED, and say nothing about the judge. A program drew a truth that differs\n' +
      `from the judge on ${percent(DEFAULT_JUDGE_ERROR)} of fields, and answers that differ from it on ${percent(demo.disagreement)}.`,
    `Export:  ${files.export}\nHistory: ${files.history}\nReport:  ${files.report}`,
  );
}

export async function runDemo(file: string | undefined, options: DemoOptions): Promise<void> {
  const demo = await demoOf(file ?? EXAMPLE_DATASET_PATH, options);
  if (options.out !== undefined) {
    await makeFolder(options.out);
  }

  printNote('Starting a scratch service. All labels of this demo are simulated.');
  const outcome = await withScratchService(async ({ url, operatorToken }) =>
    saveBatch(await labelBatch(url, operatorToken, demo), options.out),
  );
  const report = buildReport([await readExportFile(outcome.files.export)]);
  await writeWholeFile(outcome.files.report, [await reportHtml(report)]);

  const { verdicts, rates } = report;
  printResult({ simulated: true, ...outcome, verdicts, rates }, options, () =>
    paragraphs(reportSummary(report), describeOutcome(outcome, demo)),
  );
}
