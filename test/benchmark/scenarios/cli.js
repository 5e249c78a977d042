import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { median, repeat } from '../support/measures.js';
import { CLI_PATH } from '../support/program.js';
import { row } from '../support/rows.js';

const CASES = 20;

/** A `#` stands for the round, since `rubric label` does not overwrite a sheet. */
const COMMANDS = [
  ['--help', 4],
  ['batch create --help', 4],
  ['check suite.json scores.jsonl', 8],
  ['rubric label rubric.json items.jsonl sheet#.csv --raters ana,ben', 8],
  ['report simulated-export.json', 8],
  ['audit simulated-history.jsonl', 8],
];

async function writeSmallFiles(bench) {
  const random = bench.random('scores');
  const ids = Array.from({ length: CASES }, (_, position) => `case-${position}`);
  const judge = { model: 'judge-2026-01-15', prompt: 'Answer yes or no.' };
  const files = {
    'suite.json': [
      { name: 'Replies', threshold: 0.7, cases: ids.map((id) => ({ id, label: 'positive' })) },
    ],
    'scores.jsonl': ids.map((id) => ({ case_id: id, scores: Array(3).fill(1 - random() / 10) })),
    'rubric.json': [{ id: 'tone', version: 1, question: 'Is it polite?', scale: 'binary', judge }],
    'items.jsonl': ids.map((id) => ({ run_id: id, input: `Where is ${id}?`, output: 'Here.' })),
  };

  for (const [name, records] of Object.entries(files)) {
    const text = records.map((record) => `${JSON.stringify(record)}\n`).join('');
    await writeFile(join(bench.folder, name), text);
  }
  const demo = [CLI_PATH, 'demo', '--n', '4', '--seed', `${bench.seed}`, '--out', bench.folder];
  await bench.start(demo).finished();
}

/** Each start is timed right after a bare one, so that a slow spell hits both. */
async function timeOnce(bench, words) {
  const bareMs = await bench.start(['-e', '0']).finished();
  const program = bench.start([CLI_PATH, ...words]);
  await program.finished();
  return { bareMs, firstOutputMs: program.firstOutputMs };
}

export async function cli(bench) {
  await writeSmallFiles(bench);

  const rows = [];
  for (const [command, atMost] of COMMANDS) {
    const runs = await repeat(bench.scaled(7, 3), (round) =>
      timeOnce(bench, command.replace('#', round).split(' ')),
    );
    const verb = command.replace(/ \S+\.json.*/, '');
    rows.push(
      row(`First output of \`falinks ${verb}\``, {
        measured: median(runs.map(({ firstOutputMs }) => firstOutputMs)),
        baseline: median(runs.map(({ bareMs }) => bareMs)),
        unit: 'ms',
        against: '`node -e 0`',
        atMost,
      }),
    );
  }
  return rows;
}
