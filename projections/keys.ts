import { hash } from 'node:crypto';

const MAX_KEY_CHARACTERS = 200;

/** An id from a request, as Postgres can take it. No stored id is changed by this. */
export function storable(id: string): string {
  return id.replaceAll('\0', '\ufffd');
}

/** A distinct, indexable text for an id from a dataset, which may be long or hold any character. */
export function keyOf(id: string): string {
  const quoted = JSON.stringify(id);
  return quoted.length > MAX_KEY_CHARACTERS ? hash('sha256', quoted) : quoted;
}
