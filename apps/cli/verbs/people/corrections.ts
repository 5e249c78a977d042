import { type Command, Option } from 'commander';
import { counted } from '#libs/wording';
import {
  type CallOptions,
  connect,
  nameAndId,
  pickBatch,
  pickDataset,
  pickPerson,
} from '../../service/index.js';
import { collectList } from '../../terminal/options.js';
import { printResult } from '../../terminal/output.js';
import { PERSON_HELP } from './roster.js';

interface ExposeOptions extends CallOptions {
  dataset: string;
  conversations?: string[];
  all?: boolean;
}

interface RetractOptions extends CallOptions {
  reason: string;
  batch?: string;
  all?: boolean;
}

// Neither of these can be undone, so neither takes its widest meaning by default.

async function expose(words: string, options: ExposeOptions): Promise<void> {
  const { conversations, all } = options;
  if (!conversations && !all) {
    throw new Error('Say what they have seen: --conversations IDS, or --all of the dataset.');
  }

  const api = await connect(options);
  const person = await pickPerson(api, words);
  const dataset = await pickDataset(api, options.dataset);
  const done = await api.post('/api/people/{id}/exposures', {
    params: { path: { id: person.id } },
    body: { dataset: dataset.id, conversations },
  });

  const seen = counted(
    conversations ? new Set(conversations).size : dataset.conversations,
    'conversation',
  );
  printResult(
    { ...done, id: person.id },
    options,
    () => `${nameAndId(person)} counts as exposed to ${seen} of ${nameAndId(dataset)}.`,
  );
}

async function retract(words: string, options: RetractOptions): Promise<void> {
  if (options.batch === undefined && !options.all) {
    throw new Error('Say which answers: those in one --batch, or --all of them.');
  }

  const api = await connect(options);
  const person = await pickPerson(api, words);
  const batch = options.all ? undefined : await pickBatch(api, options.batch);
  const done = await api.post('/api/people/{id}/retract', {
    params: { path: { id: person.id } },
    body: { reason: options.reason, batch: batch?.id },
  });

  const scope = batch ? `batch ${nameAndId(batch)}` : 'every batch';
  printResult(
    { ...done, id: person.id },
    options,
    () => `The answers of ${nameAndId(person)} in ${scope} are retracted.`,
  );
}

export function defineCorrections(people: Command): void {
  people
    .command('expose')
    .description('declare, for good, that a labeler has seen conversations elsewhere')
    .argument('<person>', PERSON_HELP)
    .requiredOption('--dataset <dataset>', "the dataset's id or name")
    .option('--conversations <ids>', 'the conversations, separated by commas', collectList)
    .addOption(new Option('--all', 'every conversation of the dataset').conflicts('conversations'))
    .action(expose);
  people
    .command('retract')
    .description("retract a labeler's answers, and reopen their slots for others")
    .argument('<person>', PERSON_HELP)
    .requiredOption('--reason <text>', 'why; it is kept in the log')
    .option('--batch <batch>', 'their answers in this batch')
    .addOption(new Option('--all', 'their answers in every batch').conflicts('batch'))
    .action(retract);
}
