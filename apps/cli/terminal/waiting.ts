import { setTimeout as sleep } from 'node:timers/promises';
import { printNote } from './output.js';

const QUIET_MS = 1000;
const POLL_MS = 1000;
const REMINDER_MS = 10_000;

type Measure = () => Promise<[done: number, total: number]> | [done: number, total: number];

async function follow(label: string, measure: Measure, signal: AbortSignal): Promise<void> {
  await sleep(QUIET_MS, undefined, { signal });
  const progress = (await import('./progress.js')).startProgress(label);
  try {
    for (;;) {
      const [done, total] = await measure();
      signal.throwIfAborted();
      progress.update(done, total);
      await sleep(POLL_MS, undefined, { signal });
    }
  } finally {
    progress.stop();
  }
}

async function remind(label: string, signal: AbortSignal): Promise<void> {
  const startedAtMs = Date.now();
  for (let pauseMs = QUIET_MS; ; pauseMs = REMINDER_MS) {
    await sleep(pauseMs, undefined, { signal });
    printNote(`${label}... (${Math.round((Date.now() - startedAtMs) / 1000)} s)`);
  }
}

/** If work takes over a second, shows a bar or, without a measure, that it is still going on. */
export async function waitFor<Result>(
  label: string,
  work: Promise<Result>,
  measure?: Measure,
): Promise<Result> {
  const ending = new AbortController();
  const showing = measure ? follow(label, measure, ending.signal) : remind(label, ending.signal);
  // Only the work's own failure matters.
  const shown = showing.catch(() => {});
  try {
    return await work;
  } finally {
    ending.abort();
    await shown;
  }
}
