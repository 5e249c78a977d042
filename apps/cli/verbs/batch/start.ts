import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Api, Schemas } from '#libs/client';
import {
  type CallOptions,
  connect,
  nameAndId,
  pickBatch,
  pickDataset,
  unreadable,
} from '../../service/index.js';
import { collectList, integerFrom } from '../../terminal/options.js';
import { printNote, printResult } from '../../terminal/output.js';
import { paragraphs } from '../../terminal/table.js';
import { waitFor } from '../../terminal/waiting.js';
import { describePlan, describeWorkload } from './plan-text.js';
import { type SamplingOptions, withSamplingOptions } from './sampling-options.js';

type BatchBody = Schemas['BatchBody'];
type GuideFile = [criterion: string, path: string];

interface StartOptions extends CallOptions, SamplingOptions {
  dataset?: string;
  criteria?: BatchBody['criteria'];
  name?: string;
  pilot?: number;
  pilotConversations?: string[];
  leaveOut?: string[];
  guide?: GuideFile[];
}

function collectGuide(text: string, earlier: GuideFile[] = []): GuideFile[] {
  const [, criterion, path] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!criterion || !path) {
    throw new InvalidArgumentError('It must be like atomicity=guide.md.');
  }
  if (earlier.some(([name]) => name === criterion)) {
    throw new InvalidArgumentError(`There is already a guide for ${criterion}.`);
  }
  return [...earlier, [criterion, path]];
}

async function readGuide([criterion, path]: GuideFile): Promise<[string, string]> {
  const { namingFile, readTextFile } = await import('#libs/files');
  const text = await namingFile(path, () =>
    readTextFile(path).catch((error: Error) => Promise.reject(unreadable(path, error))),
  );
  if (text.trim() === '') {
    throw new Error(`The guide ${path} is empty.`);
  }
  return [criterion, text];
}

async function bodyOf(api: Api, options: StartOptions): Promise<BatchBody> {
  const { seed, n, responses, criteria, name, guide = [], leaveOut = [] } = options;
  const guides = Object.fromEntries(await Promise.all(guide.map(readGuide)));
  const pilots = await Promise.all(leaveOut.map((words) => pickBatch(api, words)));
  return {
    dataset: (await pickDataset(api, options.dataset)).id,
    seed,
    n,
    responses,
    criteria,
    name,
    pilot_size: options.pilot,
    pilot_conversations: options.pilotConversations,
    leave_out: pilots.map(({ id }) => id),
    guides,
  };
}

function planOf(api: Api, body: BatchBody): Promise<Schemas['Plan']> {
  return waitFor('Drawing the sample', api.post('/api/batches/plan', { body }));
}

async function plan(options: StartOptions): Promise<void> {
  const api = await connect(options);
  printResult(await planOf(api, await bodyOf(api, options)), options, (forecast) =>
    paragraphs(
      describePlan(forecast),
      'Nothing has changed. "falinks batch create" with the same options starts this batch.',
    ),
  );
}

async function create(options: StartOptions): Promise<void> {
  const api = await connect(options);
  const body = await bodyOf(api, options);
  const forecast = await planOf(api, body);
  const { id } = await waitFor('Opening the tasks', api.post('/api/batches', { body }));

  printResult({ id, ...forecast }, options, () =>
    [
      `Batch ${nameAndId({ id, name: options.name ?? null })} is open.`,
      describeWorkload(forecast),
      `Follow it with: falinks batch status ${id}`,
    ].join('\n'),
  );
  if (forecast.roster.outlook !== 'likely') {
    printNote(`Warning: ${forecast.roster.advice}`);
  }
}

function withStartOptions(command: Command): Command {
  command.option('--dataset <dataset>', "the dataset's id or name (default: the latest)");
  return withSamplingOptions(command, 100)
    .option(
      '--criteria <names>',
      'any of decontextuality, temporal, atomicity, entailment and triviality, separated by commas (default: all)',
      collectList,
    )
    .option('--name <name>', 'a name to know the batch by')
    .option(
      '--pilot <count>',
      'a pilot on this many conversations, chosen by the seed',
      integerFrom(1),
    )
    .addOption(
      new Option('--pilot-conversations <ids>', 'a pilot on these conversations')
        .argParser(collectList)
        .conflicts('pilot'),
    )
    .option('--leave-out <pilots>', 'leave out the conversations of these pilots', collectList)
    .option(
      '--guide <criterion=file>',
      "Markdown in place of a criterion's default guide; may be repeated",
      collectGuide,
    );
}

export function defineStart(batch: Command): void {
  withStartOptions(batch.command('plan'))
    .description('show what a batch would cost and give, and whether the roster can finish it')
    .action(plan);
  withStartOptions(batch.command('create'))
    .description('draw the sample, and open its tasks to the labelers')
    .action(create);
}
