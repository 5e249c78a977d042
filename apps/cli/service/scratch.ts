import { mkdtempSync, rmSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { RunningService } from '#api';
import { readSettings } from '#libs/settings';

/** Runs a service of its own on a free loopback port. No setting of the user's can reach it. */
export async function withScratchService<Result>(
  work: (service: RunningService) => Promise<Result>,
): Promise<Result> {
  const data = mkdtempSync(join(tmpdir(), 'falinks-scratch-'));
  process.once('exit', () => rmSync(data, { recursive: true, force: true, maxRetries: 3 }));
  // Unhandled, a signal would end the process without an exit event, and leave the folder behind.
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }

  const settings = await readSettings({ port: 0, data }, { FALINKS_LOG_LEVEL: 'error' });
  const { startService } = await import('#api');
  const service = await startService(settings);
  try {
    return await work(service);
  } finally {
    await service.stop();
  }
}
