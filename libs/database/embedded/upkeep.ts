import type pg from 'pg';

import { Connection } from '../connection.js';
import type { Statement } from '../database.js';

const CHECKPOINT_BYTES = 128 * 1024 * 1024;

// The thresholds are those of autovacuum, with a higher floor.
const DUE_STATEMENTS = `
  select format('vacuum (truncate false) %s', relid::regclass) as sql
  from pg_stat_user_tables where n_dead_tup > 5000 + 0.2 * n_live_tup
  union all
  select format('analyze %s', relid::regclass)
  from pg_stat_user_tables where n_mod_since_analyze > 1000 + 0.2 * n_live_tup
  union all
  select 'checkpoint'
  from pg_control_checkpoint() where pg_current_wal_insert_lsn() - redo_lsn > ${CHECKPOINT_BYTES}`;

/** PGlite has no background processes: without this, its log and its dead rows grow for ever. */
export async function keepUp(pool: pg.Pool): Promise<void> {
  const connection = new Connection(await pool.connect());

  try {
    const due = await connection.send([{ sql: DUE_STATEMENTS }]);
    await connection.send((due?.rows ?? []) as Statement[]);
  } finally {
    connection.release();
  }
}
