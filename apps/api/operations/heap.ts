import { setFlagsFromString } from 'node:v8';

/** The replay at start-up would be slowed by as many collections as the service can afford later. */
const GARBAGE_PERCENT = { starting: 100, running: 40 };

/**
 * The labeling state is a large heap that lives for ever. Left alone, V8 lets garbage grow to three
 * times its size, and then marks it in bursts that stop every request for a tenth of a second.
 */
export function keepHeapSmall(phase: keyof typeof GARBAGE_PERCENT): void {
  setFlagsFromString(`--heap-growing-percent=${GARBAGE_PERCENT[phase]}`);
  setFlagsFromString('--no-incremental-marking-task');
}
