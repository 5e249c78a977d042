import { hash, randomUUID } from 'node:crypto';
import pLimit from 'p-limit';
import { appendSurely, type EventStore, NO_STREAM } from '#libs/event-store';

/** Apart from the labeling stream, so that a history can be handed out. */
export const TOKEN_STREAM = 'tokens';

interface TokenIssued {
  person: string;
  hash: string;
}

/** Tokens are long and random, so a fast hash is enough. */
export function hashToken(token: string): string {
  return hash('sha256', token);
}

/** Each person's one current token, known only by its hash. */
export class Tokens {
  private revision = NO_STREAM;
  private readonly issuedTo = new Map<string, string>();
  private readonly current = new Map<string, string>();
  private readonly inTurn = pLimit(1);

  constructor(private readonly store: EventStore) {}

  ownerOf(tokenHash: string): string | undefined {
    const person = this.issuedTo.get(tokenHash);
    return person !== undefined && this.current.get(person) === tokenHash ? person : undefined;
  }

  catchUp(): Promise<void> {
    return this.inTurn(() => this.readNew());
  }

  /** Replaces the person's token. One that was issued before is not issued again. */
  issue(person: string, token: string): Promise<void> {
    const issued: TokenIssued = { person, hash: hashToken(token) };
    const record = {
      id: randomUUID(),
      type: 'TokenIssued',
      data: JSON.stringify(issued),
      metadata: '{}',
    };
    return this.inTurn(async () => {
      // An earlier append that was given up on may have been stored after all.
      await this.readNew();
      if (!this.issuedTo.has(issued.hash)) {
        await appendSurely(this.store, TOKEN_STREAM, this.revision, [record], { deadlineMs: 1000 });
        this.apply(issued);
      }
    });
  }

  private async readNew(): Promise<void> {
    for await (const page of this.store.read(TOKEN_STREAM, { from: this.revision + 1 })) {
      page.forEach(({ data }) => this.apply(JSON.parse(data) as TokenIssued));
    }
  }

  private apply(issued: TokenIssued): void {
    this.revision += 1;
    this.issuedTo.set(issued.hash, issued.person);
    this.current.set(issued.person, issued.hash);
  }
}
