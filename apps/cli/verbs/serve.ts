import { once } from 'node:events';
import type { Command } from 'commander';
import type { RunningService } from '#api';
import {
  DEFAULT_DATA_FOLDER,
  DEFAULT_HOST,
  DEFAULT_PORT,
  operatorTokenPath,
  readSettings,
  type ServeOptions,
  type Settings,
  writeServiceUrl,
} from '#libs/settings';
import { parseInteger } from '../terminal/options.js';

/** The token is printed only to a terminal: anything else may be a log. */
function howToSignIn({ url, operatorToken }: RunningService, settings: Settings): string {
  if (settings.operatorToken !== undefined) {
    return 'Sign in there with the token in FALINKS_OPERATOR_TOKEN.';
  }
  const kept = `the operator's token, kept in ${operatorTokenPath(settings.dataFolder)}`;
  return process.stdout.isTTY
    ? `Sign in at ${url}/#token=${operatorToken}\nThat link holds ${kept}`
    : `Sign in there with ${kept}`;
}

async function serve(options: ServeOptions): Promise<void> {
  const settings = await readSettings(options);
  const { startService } = await import('#api');
  const service = await startService(settings);
  const interrupted = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  try {
    await writeServiceUrl(settings.dataFolder, service.url);
    process.stdout.write(
      `Falinks is running at ${service.url}\n${howToSignIn(service, settings)}\n`,
    );
    await interrupted;
  } finally {
    await service.stop();
  }
}

export function define(command: Command): void {
  command
    .description(
      'Run the service. Its other settings are environment variables: see docs/operations.md.',
    )
    .option('--port <port>', 'the port; 0 takes a free one', parseInteger, DEFAULT_PORT)
    .option('--host <host>', 'the address to listen on', DEFAULT_HOST)
    .option(
      '--data <folder>',
      "for the embedded database and the operator's token",
      DEFAULT_DATA_FOLDER,
    )
    .action(serve);
}
