import { type Bytes, decodeText } from '#libs/files';

const QUOTE = 0x22;
const COLON = 0x3a;
const BACKSLASH = 0x5c;
const OPENING_BRACE = 0x7b;
const CLOSING_BRACE = 0x7d;

function membersOf(value: unknown): number {
  if (typeof value !== 'object' || value === null) {
    return 0;
  }

  if (Array.isArray(value)) {
    return value.reduce((sum: number, item) => sum + membersOf(item), 0);
  }

  let count = 0;
  for (const key in value) {
    count += 1 + membersOf((value as Record<string, unknown>)[key]);
  }
  return count;
}

/**
 * Finds repeated keys. Parsing keeps only the last of them, so no hash covers the others, which
 * another reader may believe. A record with one has more members as written than as parsed.
 */
export class MemberCounter {
  /** For each record that was written and not yet asked about, from `next` on. */
  private counts: number[] = [];
  private next = 0;
  private place = { depth: 0, members: 0, isInString: false, isEscaped: false };

  /** Passes a file on, as UTF-8. */
  async *watch(bytes: Bytes): AsyncGenerator<Uint8Array> {
    for await (const text of decodeText(bytes)) {
      const piece = Buffer.from(text);
      this.counts = this.counts.slice(this.next);
      this.next = 0;
      this.count(piece);
      yield piece;
    }
  }

  /** To be asked of each parsed record, in the file's order. */
  repeatsKey(record: object): boolean {
    return this.counts[this.next++] !== membersOf(record);
  }

  private count(piece: Uint8Array): void {
    let { depth, members, isInString, isEscaped } = this.place;

    for (let at = 0; at < piece.length; at += 1) {
      const byte = piece[at];
      if (isEscaped) {
        isEscaped = false;
      } else if (isInString) {
        isInString = byte !== QUOTE;
        isEscaped = byte === BACKSLASH;
      } else if (byte === QUOTE) {
        isInString = true;
      } else if (byte === COLON) {
        members += 1;
      } else if (byte === OPENING_BRACE) {
        depth += 1;
      } else if (byte === CLOSING_BRACE && --depth === 0) {
        this.counts.push(members);
        members = 0;
      }
    }

    this.place = { depth, members, isInString, isEscaped };
  }
}
