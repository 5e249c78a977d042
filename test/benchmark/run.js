import { randomInt } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { browser } from './scenarios/browser.js';
import { cli } from './scenarios/cli.js';
import { exporting } from './scenarios/export.js';
import { importing } from './scenarios/import.js';
import { interference } from './scenarios/interference.js';
import { labeling } from './scenarios/labeling.js';
import { largeBatch } from './scenarios/large-batch.js';
import { memory } from './scenarios/memory.js';
import { replay } from './scenarios/replay.js';
import { scaling } from './scenarios/scaling.js';
import { availableBackends } from './support/backends.js';
import { Bench } from './support/bench.js';
import { asMarkdown, failedRow } from './support/rows.js';

// They run in this order, because the large batch that they share only moves forward.
const SCENARIOS = {
  labeling,
  'large-batch': largeBatch,
  interference,
  replay,
  export: exporting,
  import: importing,
  scaling,
  memory,
  cli,
  browser,
};
const BACKENDS = availableBackends(process.env);

function parseScale(text) {
  if (!(Number(text) >= 0.01 && Number(text) <= 1)) {
    throw new InvalidArgumentError('It must be from 0.01 to 1.');
  }
  return Number(text);
}

function parseSeed(text) {
  if (!/^\d{1,9}$/.test(text)) {
    throw new InvalidArgumentError('It must be a whole number of at most nine digits.');
  }
  return Number(text);
}

function readOptions() {
  const someOf = (flags, description, choices) =>
    new Option(flags, description).choices(Object.keys(choices));

  return new Command('bench')
    .description('Time Falinks against baselines measured in the same run.')
    .addOption(someOf('--scenario <names...>', 'by default, all', SCENARIOS))
    .addOption(someOf('--backend <names...>', 'by default, all that are set up', BACKENDS))
    .option('--scale <share>', 'a share of the full sizes', parseScale, 1)
    .option('--seed <number>', "repeats a run's inputs", parseSeed)
    .option('--profile <folder>', 'write a CPU profile of each service and audit there')
    .option('--json', 'print the result as JSON')
    .parse()
    .opts();
}

function note(text) {
  process.stderr.write(`${text}\n`);
}

async function runScenario(bench, name) {
  const startMs = performance.now();
  const rows = await SCENARIOS[name](bench).catch((error) => {
    bench.signal.throwIfAborted();
    note(error.stack);
    process.exitCode = 1;
    return [failedRow(name, error)];
  });

  note(`${bench.backend.name}, ${name}: ${Math.round((performance.now() - startMs) / 1000)} s`);
  return rows.map((row) => ({ backend: bench.backend.name, scenario: name, ...row }));
}

async function runBackend(settings, names) {
  const bench = await Bench.open(settings);
  const rows = [];
  try {
    for (const name of names) {
      rows.push(...(await runScenario(bench, name)));
    }
  } finally {
    await bench.close();
  }
  return rows;
}

async function main(options, signal) {
  const { scale, seed = randomInt(1e9) } = options;
  const profileFolder = options.profile && resolve(options.profile);
  const chosen = Object.keys(SCENARIOS).filter((name) => options.scenario?.includes(name) ?? true);
  const run = { seed, scale, node: process.version, cores: availableParallelism() };
  const heading = `Seed ${seed}, scale ${scale}, Node ${run.node}, ${run.cores} cores.`;
  note(heading);

  const rows = [];
  for (const [position, name] of (options.backend ?? Object.keys(BACKENDS)).entries()) {
    const backend = { name, ...BACKENDS[name] };
    // The CLI's rows use no database, so once is enough.
    const names = chosen.filter((scenario) => scenario !== 'cli' || position === 0);
    rows.push(...(await runBackend({ backend, seed, scale, profileFolder, signal }, names)));
  }

  console.log(
    options.json ? JSON.stringify({ ...run, rows }, null, 2) : `${heading}\n\n${asMarkdown(rows)}`,
  );
}

const interruption = new AbortController();
for (const name of ['SIGINT', 'SIGTERM']) {
  process.on(name, () => interruption.abort(new Error('The benchmark was interrupted.')));
}

await main(readOptions(), interruption.signal).catch((error) => {
  note(interruption.signal.aborted ? error.message : error.stack);
  process.exitCode = 1;
});
