import { PAGE_BYTES, PAGE_RECORDS } from '../limits.js';
import type { StoredRecord } from '../port.js';

/** Hands a subscriber the appends of its own process, which saves reading them back. */
export class Inbox {
  private records: StoredRecord[] = [];
  private length = 0;
  private overflowed = false;
  private wake?: () => void;

  add(records: StoredRecord[]): void {
    for (const record of records) {
      if (this.records.length >= PAGE_RECORDS || this.length >= PAGE_BYTES) {
        this.overflowed = true;
        break;
      }

      this.records.push(record);
      this.length += record.data.length + record.metadata.length;
    }

    this.wake?.();
  }

  /**
   * Waits up to `timeoutMs` for appends. Gives those from revision `next` on, or null when the
   * table must be read: nothing came, or something is missing.
   */
  async take(next: number, timeoutMs: number): Promise<StoredRecord[] | null> {
    if (this.records.length === 0) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, timeoutMs);
        this.wake = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    }

    const fresh = this.records.filter(({ revision }) => revision >= next);
    const complete =
      !this.overflowed && fresh.every(({ revision }, index) => revision === next + index);

    this.records = [];
    this.length = 0;
    this.overflowed = false;
    this.wake = undefined;

    return complete && fresh.length > 0 ? fresh : null;
  }
}
