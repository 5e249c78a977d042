import type { Command } from 'commander';
import type { Schemas } from '#libs/client';
import { type CallOptions, connect, withCallOptions } from '../../service/index.js';
import { printResult } from '../../terminal/output.js';
import { paragraphs, section } from '../../terminal/table.js';
import { waitFor } from '../../terminal/waiting.js';

type Entry = Schemas['DriftEntry'];

const SHORT_DIGEST_LENGTH = 8;
const MOVES_SHOWN = 3;

const nameOf = ({ rubric, digest }: Entry) => `${rubric} (${digest.slice(0, SHORT_DIGEST_LENGTH)})`;

function inWords(entries: Entry[]): string {
  const changes = entries.flatMap((entry) =>
    entry.since_previous ? { version: nameOf(entry), ...entry.since_previous } : [],
  );

  return paragraphs(
    section("Stored labels. A raw mean is the judge's own, and not an estimate.", entries, {
      Version: nameOf,
      Model: ({ model }) => model,
      Status: ({ status }) => status,
      Runs: ({ judged }) => judged,
      Invalid: ({ invalid }) => invalid,
      'Raw mean': ({ judge_mean: mean }) => mean,
    }),
    section('Against the version before, on the runs that both judged', changes, {
      Version: ({ version }) => version,
      Shared: ({ shared }) => shared,
      Changed: ({ changed }) => changed ?? 'another scale',
      κ: ({ kappa }) => kappa,
      'Mean shift': ({ mean_shift: shift }) => shift,
      'Commonest moves': ({ moves }) =>
        moves
          .slice(0, MOVES_SHOWN)
          .map(({ from, to, runs }) => `${from} → ${to} (${runs})`)
          .join(', '),
    }),
  );
}

async function drift(named: string, options: CallOptions): Promise<void> {
  const isFile = /\.(ya?ml|json)$/i.test(named);
  const rubric = isFile ? (await (await import('#libs/rubrics')).readRubric(named)).id : named;
  const api = await connect(options);
  const asking = api.get('/api/rubrics/drift', { params: { query: { rubric } } });
  const entries = await waitFor('Comparing', asking);

  if (entries.length === 0) {
    throw new Error(`No labels of "${rubric}" are stored. Store some with "falinks rubric score".`);
  }
  printResult(entries, options, inWords);
}

export function defineDrift(command: Command): void {
  command
    .description("show how a rubric's stored labels moved between its versions and models")
    .argument('<rubric>', "the rubric's file, or its id");
  withCallOptions(command).action(drift);
}
