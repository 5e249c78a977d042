import { createHash, hash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';

/** The SHA-256 of a set of lines, in whichever order they come: that of their sorted hashes. */
export class UnorderedDigest {
  // By first byte, so that no single sort holds up the event loop.
  private readonly buckets = Array.from({ length: 256 }, (): string[] => []);

  add(line: Uint8Array): void {
    const digest = hash('sha256', line, 'binary');
    this.buckets[digest.charCodeAt(0)]?.push(digest);
  }

  async finish(): Promise<string> {
    const whole = createHash('sha256');
    for (const bucket of this.buckets.splice(0).filter(({ length }) => length > 0)) {
      whole.update(bucket.sort().join(''), 'binary');
      await setImmediate();
    }
    return whole.digest('hex');
  }
}
