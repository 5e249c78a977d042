import { hash } from 'node:crypto';
import type { LabelingEvent } from './labeling.js';

/** The version of the stored format. Every later release opens every earlier one. */
export const FORMAT_VERSION = 1;

/** What the first event of a chain has in place of a previous hash. */
export const CHAIN_START = '0'.repeat(64);

/** The actor of what the service does by itself. */
export const SYSTEM_ACTOR = 'system';

export interface Envelope {
  revision: number;
  id: string;
  format: number;
  /** ISO 8601, UTC. */
  at: string;
  /** A person's id, `operator` for the service's own operator token, or `system`. */
  actor: string;
  command: string;
  /** Digests of the Idempotency-Key and of the request, on the event that completes a command. */
  idempotency?: { key: string; request: string };
  previous: string;
  hash: string;
}

export type Recorded<Event = LabelingEvent> = Event & Envelope;

/** An event as a store keeps it, with its data and the rest of its envelope as JSON texts. */
export interface EventRecord {
  revision: number;
  id: string;
  type: string;
  data: string;
  metadata: string;
}

type Unsealed = LabelingEvent & Omit<Envelope, 'hash'>;

/** SHA-256 of the envelope's fields, as a JSON array, followed by the data's JSON text. */
export function hashOf(event: Unsealed, dataText = JSON.stringify(event.data)): string {
  const { revision, id, type, format, at, actor, command, idempotency, previous } = event;
  const fields = [revision, id, type, format, at, actor, command, idempotency ?? null, previous];
  return hash('sha256', JSON.stringify(fields) + dataText);
}

/** Links an event into the chain. */
export function seal(event: Unsealed): { record: EventRecord; hash: string } {
  const { revision, id, type, format, at, actor, command, idempotency, previous } = event;
  const data = JSON.stringify(event.data);
  const hash = hashOf(event, data);
  const metadata = JSON.stringify({ format, at, actor, command, idempotency, previous, hash });
  return { record: { revision, id, type, data, metadata }, hash };
}

export function fromRecord({ revision, id, type, data, metadata }: EventRecord): Recorded {
  const { format, at, actor, command, idempotency, previous, hash } = JSON.parse(
    metadata,
  ) as Envelope;
  if (format > FORMAT_VERSION) {
    throw new Error(`Event ${revision} is in format ${format}, which needs a newer Falinks.`);
  }
  return {
    revision,
    id,
    type,
    format,
    at,
    actor,
    command,
    idempotency,
    previous,
    hash,
    data: JSON.parse(data) as unknown,
  } as Recorded;
}
