import { createReadStream } from 'node:fs';
import { type Command, Option } from 'commander';
import type { TimelineEntry } from '#libs/history';
import {
  connect,
  pickBatch,
  pickPerson,
  type ServiceOptions,
  withServiceOptions,
} from '../../service/index.js';
import { parseInteger, parseList } from '../../terminal/options.js';
import { printable, printPieces } from '../../terminal/output.js';
import { AT_OPTION, BATCH_ARGUMENT } from './options.js';

const PAGE_ENTRIES = 5000;

interface Options extends ServiceOptions {
  file?: string;
  pair?: number;
  conclusion?: string;
  person?: string;
  type?: string[];
  at?: string;
  json?: boolean;
}

async function* fromService(batch: string | undefined, options: Options) {
  const api = await connect(options);
  const { id } = await pickBatch(api, batch);
  const { pair, conclusion, at } = options;
  const person = options.person && (await pickPerson(api, options.person)).id;
  const filter = { pair, conclusion, person, at, type: options.type?.join(), limit: PAGE_ENTRIES };

  let page: TimelineEntry[] = [];
  do {
    const query = { ...filter, after: page.at(-1)?.revision };
    page = await api.get('/api/batches/{id}/timeline', { params: { path: { id }, query } });
    yield page;
  } while (page.length === PAGE_ENTRIES);
}

/** A name may hold a line break, which must not pass for another entry. */
function inWords({ revision, at, text }: TimelineEntry): string {
  return `${String(revision).padStart(6)}  ${at}  ${printable(text).replaceAll('\n', '\\n')}`;
}

async function print(pages: AsyncIterable<TimelineEntry[]>, { json }: Options): Promise<void> {
  async function* lines() {
    for await (const page of pages) {
      yield page.map((entry) => `${json ? JSON.stringify(entry) : inWords(entry)}\n`).join('');
    }
  }
  await printPieces(lines());
}

async function timeline(batch: string | undefined, options: Options): Promise<void> {
  const { file, pair, conclusion, person, type: types } = options;
  if (file === undefined) {
    return print(fromService(batch, options), options);
  }

  const { namingFile } = await import('#libs/files');
  const { timelineOfFile } = await import('#libs/history');
  const filter = { batch, pair, conclusion, person, types };
  await namingFile(file, () => print(timelineOfFile(createReadStream(file), filter), options));
}

export function defineTimeline(history: Command): void {
  withServiceOptions(history.command('timeline'))
    .summary('show what happened, in plain words')
    .description(
      'Show the events of a batch, and those of the roster and the rules, in plain words.',
    )
    .argument(...BATCH_ARGUMENT)
    .addOption(
      new Option(
        '--file <history>',
        "read this file, not the service; it shows every batch unless given one's id",
      ).conflicts('at'),
    )
    .option('--pair <position>', 'only this pair', parseInteger)
    .option('--conclusion <id>', "only this conclusion's pairs")
    .option('--person <person>', "only this person's events, by id or name")
    .option('--type <types>', 'only these event types, such as TaskServed,AnswerAmended', parseList)
    .option(...AT_OPTION)
    .option('--json', 'print JSON Lines')
    .action(timeline);
}
