import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Tokens, Writer } from '#libs/log';

const PROBE_INTERVAL_MS = 500;
const PATIENCE_MS = 5000;

/** Reading the tokens is the probe, since a deposed writer's last one may be stored late. */
function findTrouble(writer: Writer, tokens: Tokens): Promise<unknown> {
  return tokens.catchUp().then(
    () => writer.trouble?.cause,
    (error: unknown) => error,
  );
}

/**
 * Resolves, with the cause, once the writer has been without its event store for so long that a
 * standby should have its turn: the fault may lie on this replica's route alone.
 */
export async function watchEventStore(
  { writer, tokens, log }: { writer: Writer; tokens: Tokens; log: Logger },
  signal: AbortSignal,
): Promise<unknown> {
  let troubledSinceMs: number | null = null;

  for (;;) {
    await sleep(PROBE_INTERVAL_MS, undefined, { signal });
    const trouble = await findTrouble(writer, tokens);
    signal.throwIfAborted();

    if (trouble && troubledSinceMs === null) {
      troubledSinceMs = performance.now();
      log.warn({ err: trouble }, 'The event store is unavailable.');
    } else if (!trouble && troubledSinceMs !== null) {
      troubledSinceMs = null;
      log.info('The event store is available again.');
    }
    if (troubledSinceMs !== null && performance.now() - troubledSinceMs > PATIENCE_MS) {
      return trouble;
    }
  }
}
