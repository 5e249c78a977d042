import type { Command } from 'commander';
import type { Api } from '#libs/client';
import {
  BATCH_HELP,
  type CallOptions,
  connect,
  everyRow,
  pickBatch,
  pickPerson,
  type Slice,
} from '../../service/index.js';
import { integerFrom } from '../../terminal/options.js';
import { printResult } from '../../terminal/output.js';
import { type Columns, table } from '../../terminal/table.js';
import { waitFor } from '../../terminal/waiting.js';
import {
  describePair,
  EXPOSURE_COLUMNS,
  RESOLUTION_COLUMNS,
  TASK_COLUMNS,
} from './listing-text.js';

interface ListingOptions extends CallOptions {
  limit?: number;
  person?: string;
}

/** The action of a listing, whose options other than the common ones are the route's filters. */
function listing<Row>(
  columns: Columns<Row>,
  readPage: (api: Api, params: { path: { id: string }; query: Slice }) => Promise<Row[]>,
) {
  return async (words: string | undefined, options: ListingOptions): Promise<void> => {
    const { data, json, limit, ...given } = options;
    const api = await connect({ data });
    const { id } = await pickBatch(api, words);
    const person =
      given.person === undefined ? undefined : (await pickPerson(api, given.person)).id;
    const filter = { ...given, person };

    const reading = everyRow(
      (slice) => readPage(api, { path: { id }, query: { ...filter, ...slice } }),
      limit,
    );
    printResult(await waitFor('Reading', reading), { json }, (rows) =>
      rows.length > 0 ? table(rows, columns) : 'Nothing matches.',
    );
  };
}

const tasks = listing(TASK_COLUMNS, (api, params) =>
  api.get('/api/batches/{id}/tasks', { params }),
);
const exposures = listing(EXPOSURE_COLUMNS, (api, params) =>
  api.get('/api/batches/{id}/exposures', { params }),
);
const resolutions = listing(RESOLUTION_COLUMNS, (api, params) =>
  api.get('/api/batches/{id}/resolutions', { params }),
);

async function pair(number: number, words: string | undefined, options: CallOptions) {
  const api = await connect(options);
  const { id } = await pickBatch(api, words);
  const params = { path: { id, pair: String(number) } };
  printResult(await api.get('/api/batches/{id}/pairs/{pair}', { params }), options, describePair);
}

function listingCommand(batch: Command, name: string, description: string): Command {
  return batch
    .command(name)
    .description(description)
    .argument('[batch]', BATCH_HELP)
    .option('--limit <count>', 'only the first so many', integerFrom(1));
}

export function defineListings(batch: Command): void {
  listingCommand(batch, 'tasks', 'list the task queue')
    .option('--criterion <name>', 'only of this criterion')
    .option('--page <kind>', 'only of this page, such as temporal.anchor')
    .option('--status <status>', 'open, leased, answered or withdrawn')
    .option('--person <person>', 'only those served to this person')
    .option('--tiebreak', 'only tiebreaks')
    .option('--shortfall', 'only those that lack labelers')
    .action(tasks);
  listingCommand(
    batch,
    'exposures',
    "list who has met the batch's conversations, here or elsewhere",
  )
    .option('--person <person>', 'only of this person')
    .action(exposures);
  listingCommand(batch, 'resolutions', "list each pair's modes and verdicts so far")
    .option('--criterion <name>', 'only of this criterion')
    .option('--partition <name>', 'holdout or non_holdout')
    .option('--stratum <name>', 'only of this stratum')
    .option(
      '--status <status>',
      'resolved, tied, awaiting_answers, awaiting_adjudication or routing_shortfall',
    )
    .action(resolutions);
  batch
    .command('pair')
    .description('show one pair with every answer and its lease')
    .argument('<number>', 'as in the other listings', integerFrom(0))
    .argument('[batch]', BATCH_HELP)
    .action(pair);
}
