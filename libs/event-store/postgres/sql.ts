import { PAGE_BYTES } from '../limits.js';
import { NO_STREAM } from '../port.js';

/**
 * Inserts nothing if the stream is behind the expected revision; breaks the key if it is ahead.
 * Each column travels as one text, which saves escaping every quote in it. It is a function only
 * so that it is planned once, and then by the key however small the table is.
 */
const CREATE_APPEND = `
  create or replace function append_events(
    to_stream text, expected bigint, ids text, types text, datas text, metadatas text, cut text
  ) returns boolean language plpgsql
  set plan_cache_mode = force_generic_plan set enable_seqscan = off
  as $$ begin
    insert into events (stream, revision, id, type, data, metadata)
    select to_stream, expected + position, id, type, data, metadata
    from unnest(
      string_to_array(ids, cut)::uuid[], string_to_array(types, cut),
      string_to_array(datas, cut), string_to_array(metadatas, cut)
    ) with ordinality as record (id, type, data, metadata, position)
    where expected = ${NO_STREAM}
      or exists (select from events where stream = to_stream and revision = expected);
    return found;
  end $$`;

// Payloads are `text`, which comes back byte for byte. Compressing them would slow every import.
export const CREATE_TABLE = `do $script$ begin
  if to_regclass('events') is null then
    create table events (
      stream text collate "C" not null,
      revision bigint not null check (revision >= 0),
      id uuid not null,
      type text not null,
      data text not null,
      metadata text not null,
      primary key (stream, revision)
    );
    alter table events alter data set storage external;

    create or replace function refuse_event_change() returns trigger language plpgsql
    as $$ begin raise exception 'events are append-only'; end $$;

    create trigger append_only before update or delete or truncate on events
    for each statement execute function refuse_event_change();
  end if;
  if to_regproc('append_events') is null then
    ${CREATE_APPEND};
  end if;
end $script$`;

export const APPEND = 'select append_events($1, $2, $3, $4, $5, $6, $7) as stored';

export const READ_IDS = `
  select id from events where stream = $1 and revision between $2 and $3 order by revision`;

export const READ_PAGE = `
  select revision, id, type, data, metadata
  from (
    select *, sum(octet_length(data) + octet_length(metadata)) over (
      order by revision rows between unbounded preceding and 1 preceding
    ) as bytes_before
    from events where stream = $1 and revision between $2 and $3
  ) as candidates
  where coalesce(bytes_before, 0) < ${PAGE_BYTES}
  order by revision`;

export const HEAD = `select revision from events where stream = $1 order by revision desc limit 1`;
