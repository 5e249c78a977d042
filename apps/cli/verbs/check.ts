import { writeFile } from 'node:fs/promises';
import type { Command } from 'commander';
import type { ComparedResult } from '#libs/checks';
import { printResult } from '../terminal/output.js';

interface CheckOptions {
  json?: boolean;
  html?: string;
  against?: string;
}

async function run(suitePath: string, scoresPath: string, options: CheckOptions): Promise<void> {
  // A shell pattern or a slip of order must not put the page in place of the scores.
  if (options.html !== undefined && /\.(jsonl?|ya?ml)$/i.test(options.html)) {
    throw new Error(`--html would write a page over ${options.html}. Name an .html file.`);
  }

  const { check, checkToHtml, checkToText, compareRuns, readScores, readSuite } =
    await import('#libs/checks');
  const suite = await readSuite(suitePath);
  const result: ComparedResult = check(suite, await readScores(scoresPath));
  if (options.against !== undefined) {
    result.comparison = await compareRuns(check(suite, await readScores(options.against)), result);
  }

  if (options.html !== undefined) {
    await writeFile(options.html, checkToHtml(result));
  }
  process.exitCode = result.exit_code;
  printResult(result, options, checkToText);
}

export function define(command: Command): void {
  command
    .description(
      'Check whether a judge agrees with people, with labels and with itself, and uses its scale. ' +
        'Exits 1 for a contradiction or a missed gate, else 2 for a lost band or an unjudged case.',
    )
    .argument('<suite>', 'the suite (YAML or JSON)')
    .argument('<scores>', 'JSON Lines of {case_id, scores}')
    .option('--against <scores>', 'an earlier run to compare with')
    .option('--html <file>', 'also write the result as one HTML page')
    .option('--json', 'print JSON')
    .action(run);
}
