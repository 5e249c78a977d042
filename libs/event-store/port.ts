/** `data` and `metadata` are JSON texts. A store gives them back exactly as they were appended. */
export interface NewRecord {
  /** A UUID, chosen once, so that a repeated append can be recognized. */
  id: string;
  type: string;
  data: string;
  metadata: string;
}

export interface StoredRecord extends NewRecord {
  /** The position in the stream, from 0. */
  revision: number;
}

/** The expected revision of a stream that has no events yet. */
export const NO_STREAM = -1;

/** The most that one append may hold, as `recordBytes` counts it. */
export const MAX_APPEND_BYTES = 1_000_000;

export function recordBytes({ type, data, metadata }: NewRecord): number {
  return Buffer.byteLength(data) + Buffer.byteLength(metadata) + 2 * type.length;
}

export interface ReadRange {
  /** The first revision to read. The default is 0. */
  from?: number;
  /** The last revision to read. The default is the end of the stream. */
  to?: number;
}

/** The streams of one workspace. Stream names are local to it. */
export interface EventStore {
  /**
   * Stores all the records durably, or none. Sending the same records again at the same expected
   * revision succeeds and adds nothing.
   *
   * @throws RevisionConflictError when the stream is at another revision: nothing was stored.
   * @throws StoreUnavailableError when the outcome is unclear: the records may have been stored.
   */
  append(stream: string, expectedRevision: number, records: NewRecord[]): Promise<void>;

  /** Reads in order, in non-empty pages. A missing stream is empty; a cut-short read throws. */
  read(stream: string, range?: ReadRange): AsyncIterable<StoredRecord[]>;

  /** The revision of the stream's last event, or NO_STREAM. */
  head(stream: string): Promise<number>;

  /**
   * Follows a stream from a revision, without gap or repeat, until the signal aborts. It resumes
   * by itself after a lost connection.
   */
  subscribe(stream: string, from: number, signal: AbortSignal): AsyncIterable<StoredRecord[]>;

  close(): Promise<void>;
}

export class RevisionConflictError extends Error {}

export class StoreUnavailableError extends Error {}
