import {
  type BulkReference,
  CHAIN_START,
  hashOf,
  type LabelingEvent,
  type Recorded,
} from '#events';

/** The log was changed, or part of it is missing. */
export class BrokenChain extends Error {
  constructor(
    /** The first revision that cannot be trusted. */
    readonly revision: number,
    message: string,
  ) {
    super(message);
  }
}

/** Follows a labeling stream from its start, and checks each link. */
export class Chain {
  /** The revision of the last sound event. */
  revision = -1;
  head = CHAIN_START;

  /** A fault at the first revision that has not been verified. */
  broken(message: string): BrokenChain {
    return new BrokenChain(this.revision + 1, message);
  }

  link(event: Recorded, dataText?: string): void {
    if (event.revision !== this.revision + 1) {
      throw this.broken(
        `Revision ${JSON.stringify(event.revision)} stands in its place: an event was dropped, repeated or moved.`,
      );
    }
    if (hashOf(event, dataText) !== event.hash) {
      throw this.broken('The event does not match its hash: it was changed.');
    }
    if (event.previous !== this.head) {
      throw this.broken('The event does not follow the one before it: one of them was replaced.');
    }

    this.revision = event.revision;
    this.head = event.hash;
  }
}

/** The text-free streams that a history carries for this event. */
export function samplingStreamsOf(event: LabelingEvent): BulkReference[] {
  return event.type === 'BatchCreated' ? [event.data.sample, event.data.population] : [];
}
