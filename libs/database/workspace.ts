import { createHash } from 'node:crypto';

const WELL_FORMED = /^[A-Za-z0-9][A-Za-z0-9_-]{0,62}$/;
const RESERVED = /^(pg_|information_schema$)/;

/** A name that passes is safe in quotes in SQL, and short enough that Postgres does not cut it. */
export function checkWorkspaceName(workspace: string): void {
  if (!WELL_FORMED.test(workspace)) {
    throw new Error(
      `The workspace name ${JSON.stringify(workspace)} must be 1 to 63 ASCII letters, digits, ` +
        '"_" or "-", starting with a letter or digit.',
    );
  }

  if (RESERVED.test(workspace)) {
    throw new Error(`The workspace name "${workspace}" is reserved by Postgres.`);
  }
}

/** Advisory locks are shared by all the schemas of a database, so the key includes the workspace. */
export function lockKey(workspace: string, name: string): string {
  return createHash('sha256').update(`${workspace}/${name}`).digest().readBigInt64BE().toString();
}

export function createSchemaScript(workspace: string): string {
  // Unlike `if not exists`, this needs no right to create schemas once the schema is there.
  return `do $$ begin
    if current_setting('server_encoding') not in ('UTF8', 'SQL_ASCII') then
      raise exception 'The database must have the encoding UTF8, to hold text in any script.';
    end if;

    if not exists (select from pg_namespace where nspname = '${workspace}') then
      create schema "${workspace}";
    end if;
  end $$`;
}
