import { PAGE_BYTES } from '../limits.js';
import { NO_STREAM } from '../port.js';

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
end $script$`;

/**
 * Inserts nothing if the stream is behind the expected revision; breaks the key if it is ahead.
 * Each column travels as one text, which saves escaping every quote in it.
 */
export const APPEND = `
  with appended as (
    insert into events (stream, revision, id, type, data, metadata)
    select $1, $2::bigint + position, id, type, data, metadata
    from unnest(
      string_to_array($3, $7)::uuid[], string_to_array($4, $7),
      string_to_array($5, $7), string_to_array($6, $7)
    ) with ordinality as record (id, type, data, metadata, position)
    where $2 = ${NO_STREAM} or exists (select from events where stream = $1 and revision = $2)
    returning 1
  ) select from appended limit 1`;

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
