import type { Command } from 'commander';
import {
  connect,
  pickBatch,
  pickPerson,
  type ServiceOptions,
  withServiceOptions,
} from '../../service/index.js';
import { parseInteger } from '../../terminal/options.js';
import { printResult } from '../../terminal/output.js';
import { AT_OPTION, BATCH_ARGUMENT } from './options.js';

const QUESTIONS = [
  ['why', 'say why a person got a task'],
  ['why-not', 'say why a person cannot get a task'],
] as const;

interface Options extends ServiceOptions {
  person: string;
  pair: number;
  task: number;
  at?: string;
  json?: boolean;
}

async function ask(question: 'why' | 'why-not', batch: string | undefined, options: Options) {
  const api = await connect(options);
  const { id } = await pickBatch(api, batch);
  const person = await pickPerson(api, options.person);
  const { pair, task, at } = options;

  const answer = await api.get(`/api/batches/{id}/pairs/{pair}/tasks/{task}/${question}`, {
    params: { path: { id, pair, task }, query: { person: person.id, at } },
  });
  printResult(answer, options, ({ text }) => text);
}

export function defineWhy(history: Command): void {
  for (const [question, description] of QUESTIONS) {
    withServiceOptions(history.command(question))
      .description(description)
      .argument(...BATCH_ARGUMENT)
      .requiredOption('--person <person>', 'by id or name')
      .requiredOption('--pair <position>', 'the pair, as the timeline numbers it', parseInteger)
      .requiredOption('--task <position>', 'the task within that pair', parseInteger)
      .option(...AT_OPTION)
      .option('--json', 'print the answer as JSON')
      .action((batch: string | undefined, options: Options) => ask(question, batch, options));
  }
}
