import type pg from 'pg';

import { Connection } from './connection.js';
import type {
  Database,
  Lock,
  Param,
  Queryable,
  Statement,
  TransactionOptions,
} from './database.js';
import { ignoreError, unavailable } from './failures.js';
import { lockKey } from './workspace.js';

/** What differs between a Postgres server and the embedded one. */
export interface Backend {
  pool: pg.Pool;
  checkAlive?: () => Promise<void>;
  tryLock(key: string): Promise<Lock | null>;
  close(): Promise<void>;
}

const COMMIT = { sql: 'commit' };
const ROLLBACK = { sql: 'rollback' };

function begin({ snapshot = false, durable = true }: TransactionOptions): Statement {
  const isolation = snapshot ? ' isolation level repeatable read' : '';
  const durability = durable ? '' : '; set local synchronous_commit = off';

  return { sql: `begin${isolation}${durability}` };
}

export class PooledDatabase implements Database {
  private readonly scriptLockKey: string;
  private closed?: Promise<void>;

  constructor(
    private readonly workspace: string,
    private readonly backend: Backend,
  ) {
    this.scriptLockKey = lockKey(workspace, 'scripts');
  }

  query<Row>(sql: string, params?: readonly Param[]): Promise<Row[]> {
    return this.borrow((connection) => this.on(connection).query<Row>(sql, params));
  }

  execute(script: string): Promise<void> {
    return this.borrow((connection) => this.on(connection).execute(script));
  }

  transaction<T>(work: (tx: Queryable) => Promise<T>, options: TransactionOptions = {}) {
    return this.borrow(async (connection) => {
      await connection.send([begin(options)]);

      let result: T;
      try {
        result = await work(this.on(connection));
      } catch (error) {
        // A rollback fails only on a dead connection, which rolls back too.
        await connection.send([ROLLBACK]).catch(ignoreError);
        throw error;
      }

      const ending = await connection.send([COMMIT]);
      if (ending?.command !== 'COMMIT') {
        throw new Error('The transaction was rolled back, because one of its statements failed.');
      }

      return result;
    });
  }

  async batch(statements: readonly Statement[], options: { durable?: boolean } = {}) {
    // After a failed statement Postgres skips the rest, and takes the commit as a rollback.
    await this.borrow((connection) => connection.send([begin(options), ...statements, COMMIT]));
  }

  tryLock(name: string): Promise<Lock | null> {
    return this.backend.tryLock(lockKey(this.workspace, `locks/${name}`));
  }

  close(): Promise<void> {
    return (this.closed ??= this.backend.close());
  }

  private async borrow<T>(use: (connection: Connection) => Promise<T>): Promise<T> {
    const client = await this.backend.pool.connect().catch((error: unknown) => {
      throw unavailable(error);
    });
    const connection = new Connection(client, this.backend.checkAlive);

    try {
      return await use(connection);
    } finally {
      connection.release();
    }
  }

  private on(connection: Connection): Queryable {
    return {
      query: async <Row>(sql: string, params?: readonly Param[]) => {
        const result = await connection.send([{ sql, params }]);
        return (result?.rows ?? []) as Row[];
      },
      execute: async (script) => {
        const sql = `select pg_advisory_xact_lock(${this.scriptLockKey}); ${script}`;
        await connection.send([{ sql }]);
      },
    };
  }
}
