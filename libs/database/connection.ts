import type pg from 'pg';

import type { Statement } from './database.js';
import { isRefusal, unavailable } from './failures.js';

const MAX_PREPARED_STATEMENTS = 500;
const PATIENCE_MS = 1_500;

const statementNames = new Map<string, string>();

/** A named statement is parsed once for each connection. */
function nameOf(sql: string): string | undefined {
  if (!statementNames.has(sql) && statementNames.size < MAX_PREPARED_STATEMENTS) {
    statementNames.set(sql, `s${statementNames.size}`);
  }

  return statementNames.get(sql);
}

function toQuery({ sql, params }: Statement): pg.QueryConfig {
  return params?.length ? { name: nameOf(sql), text: sql, values: [...params] } : { text: sql };
}

/** A client on loan from the pool. */
export class Connection {
  private released = false;
  private broken = false;

  /** @param checkAlive tells a slow statement from a dead server, by rejecting for the latter. */
  constructor(
    private readonly client: pg.PoolClient,
    private readonly checkAlive?: () => Promise<void>,
  ) {}

  /** Sends the statements in one write. Gives the last one's result, or throws the first error. */
  async send(statements: readonly Statement[]): Promise<pg.QueryResult | undefined> {
    if (this.released) {
      throw new Error('The transaction has already ended.');
    }

    const { stream } = this.client.connection;
    stream.cork();
    const replies = statements.map((statement) => this.client.query(toQuery(statement)));
    stream.uncork();

    const outcomes = await this.whileAlive(Promise.allSettled(replies));
    const results = outcomes.map((outcome) =>
      outcome.status === 'fulfilled' ? outcome.value : this.fail(outcome.reason),
    );

    return results.at(-1);
  }

  release(): void {
    this.released = true;
    this.client.release(this.broken);
  }

  private async whileAlive<T>(reply: Promise<T>): Promise<T> {
    const { checkAlive } = this;
    if (!checkAlive) {
      return reply;
    }

    let waiting = true;
    const watchdog = setInterval(() => {
      checkAlive().catch((error: Error) => waiting && this.cut(error));
    }, PATIENCE_MS);

    return reply.finally(() => {
      waiting = false;
      clearInterval(watchdog);
    });
  }

  private fail(error: unknown): never {
    if (isRefusal(error)) {
      throw error;
    }

    this.cut();
    throw unavailable(error);
  }

  private cut(reason?: Error): void {
    this.broken = true;
    this.client.connection.stream.destroy(reason);
  }
}
