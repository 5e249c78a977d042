import { LRUCache } from 'lru-cache';

const MAX_FAILURES = 100;
const WINDOW_MS = 60_000;
const REMEMBERED = 10_000;

/**
 * Slows the guessing of tokens. An address that has failed too often is refused for the rest of
 * the minute, except with tokens that it has used before: a whole office may share one address.
 */
export class SignInLimit {
  private readonly failures = new LRUCache<string, number>({
    max: REMEMBERED,
    ttl: WINDOW_MS,
    noUpdateTTL: true,
  });
  private readonly addressOfToken = new LRUCache<string, string>({ max: REMEMBERED });

  refuses(address: string, tokenHash: string): boolean {
    const failures = this.failures.get(address) ?? 0;
    return failures >= MAX_FAILURES && this.addressOfToken.get(tokenHash) !== address;
  }

  failed(address: string): void {
    this.failures.set(address, (this.failures.get(address) ?? 0) + 1);
  }

  succeeded(address: string, tokenHash: string): void {
    this.addressOfToken.set(tokenHash, address);
  }
}
