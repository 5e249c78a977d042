import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { EXIT_FAILED, printNote } from './terminal/output.js';

interface Verb {
  summary: string;
  load: () => Promise<{ define: (command: Command) => void }>;
}

// Only the verb that was asked for is loaded, so that the others cost no start-up time.
const VERBS: Record<string, Verb> = {
  serve: { summary: 'run the service', load: () => import('./verbs/serve.js') },
  demo: {
    summary: 'run a whole batch with simulated labelers in a scratch folder',
    load: () => import('./verbs/demo.js'),
  },
  import: { summary: 'import a judged dataset', load: () => import('./verbs/import.js') },
  people: { summary: 'manage the roster', load: () => import('./verbs/people.js') },
  batch: { summary: 'plan, start and follow batches', load: () => import('./verbs/batch.js') },
  export: { summary: "write a batch's resolved labels", load: () => import('./verbs/export.js') },
  report: { summary: 'write the calibration report', load: () => import('./verbs/report.js') },
  compare: {
    summary: 'score another judge run on the labels already collected',
    load: () => import('./verbs/compare.js'),
  },
  history: { summary: "write or read a batch's history", load: () => import('./verbs/history.js') },
  audit: { summary: 'replay and check a history file', load: () => import('./verbs/audit.js') },
  reproject: {
    summary: 'rebuild the read models, and preview or apply new rules',
    load: () => import('./verbs/reproject.js'),
  },
  backup: { summary: 'write the workspace to one file', load: () => import('./verbs/backup.js') },
  restore: {
    summary: 'load a backup into an empty workspace',
    load: () => import('./verbs/restore.js'),
  },
  rubric: { summary: 'calibrate any judge on a rubric', load: () => import('./verbs/rubric.js') },
  check: { summary: "check a judge's scores on a suite", load: () => import('./verbs/check.js') },
  judge: {
    summary: 'run the judge on conversations and conclusions',
    load: () => import('./verbs/judge.js'),
  },
};

async function run(words: string[]): Promise<void> {
  const { version } = createRequire(import.meta.url)('../../../package.json') as {
    version: string;
  };
  const program = new Command('falinks')
    .description('Find out whether an LLM judge can be believed.')
    .version(version)
    .enablePositionalOptions()
    .exitOverride();
  const asked = words[0] === 'help' ? words[1] : words[0];
  for (const [name, verb] of Object.entries(VERBS)) {
    const command = program.command(name).summary(verb.summary);
    if (name === asked) {
      (await verb.load()).define(command);
    }
  }
  await program.parseAsync(words, { from: 'user' });
}

// A reader such as `head` may stop listening before the result ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  process.exit(error.code === 'EPIPE' ? process.exitCode : EXIT_FAILED);
});

try {
  await run(process.argv.slice(2));
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_FAILED;
  } else {
    printNote(`falinks: ${error instanceof Error ? error.message : String(error)}`);
    process.exitCode = EXIT_FAILED;
  }
}
