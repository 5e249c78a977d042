import pg from 'pg';

import { ignoreError } from './failures.js';

const INT8_ARRAY = 1016;

function numbersAsNumbers(): pg.CustomTypesConfig {
  const types = new pg.TypeOverrides();
  const parseTexts = types.getTypeParser(INT8_ARRAY) as unknown as (text: string) => unknown[];

  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  types.setTypeParser(INT8_ARRAY, (text: string) =>
    parseTexts(text).map((item) => (item === null ? null : Number(item))),
  );

  return types;
}

function sessionScript(workspace: string): string {
  // A plan that was cached while a table was small would go on scanning it when it is large.
  return `
    set search_path = "${workspace}";
    set plan_cache_mode = force_custom_plan;
    set default_transaction_isolation = 'read committed';
    set jit = off;
    set time zone 'UTC';
    select set_config('synchronous_commit', 'on', false)
    where current_setting('synchronous_commit') = 'off'`;
}

export function createPool(workspace: string, config: pg.PoolConfig, setUp = ''): pg.Pool {
  const pool = new pg.Pool({
    ...config,
    pipeline: true,
    types: numbersAsNumbers(),
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool awaits this hook
    onConnect: async (client) => {
      client.on('error', ignoreError);
      await client.query(`${sessionScript(workspace)}; ${setUp}`);
    },
  });

  // An error event with no listener ends the process. Whoever waits for a reply is told anyway.
  return pool.on('error', ignoreError);
}
