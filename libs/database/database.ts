type Scalar = string | number | boolean | null;

/** JSON is passed as text. An array is for `unnest` and `= any(...)`. */
export type Param = Scalar | readonly Scalar[];

export interface Statement {
  sql: string;
  params?: readonly Param[];
}

export interface Queryable {
  /** Runs one statement. `json` comes back parsed, `bigint` and `numeric` as numbers. */
  query<Row>(sql: string, params?: readonly Param[]): Promise<Row[]>;

  /** Runs statements atomically. Scripts take turns, so replicas can create tables together. */
  execute(script: string): Promise<void>;
}

export interface TransactionOptions {
  /** Every statement sees the same state of the database. */
  snapshot?: boolean;
  /** `false` commits without waiting for the disk: only for what can be rebuilt. */
  durable?: boolean;
}

export interface Lock {
  /** Resolves when another process may have taken the lock. It does not after `release`. */
  lost: Promise<void>;
  release(): Promise<void>;
}

/** One workspace's schema: unqualified table names resolve there. */
export interface Database extends Queryable {
  /**
   * The embedded database has one connection, so everything else waits for `work`. Keep it short,
   * and let it use only `tx`: neither this database nor an event store on it.
   */
  transaction<T>(work: (tx: Queryable) => Promise<T>, options?: TransactionOptions): Promise<T>;

  /** One transaction in one round trip. */
  batch(statements: readonly Statement[], options?: { durable?: boolean }): Promise<void>;

  /** Takes the workspace's lock of that name, or gives null while another process holds it. */
  tryLock(name: string): Promise<Lock | null>;

  close(): Promise<void>;
}

/** The database cannot be reached or cannot work now. A write may or may not have happened. */
export class DatabaseUnavailableError extends Error {}
