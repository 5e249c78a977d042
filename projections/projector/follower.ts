import { auditTime, concatMap, from, map, merge, type Observable, share } from 'rxjs';
import { fromRecord, LABELING_STREAM, type Recorded } from '#events';
import type { StoredRecord } from '#libs/event-store';
import type { Checkpoint } from './checkpoint.js';
import { Step, type Stores } from './step.js';

/** On the embedded database, appends wait while a step is written. */
const EVENTS_PER_STEP = 256;

/** An event that lists tasks or conversations counts as one event for each so many characters. */
const CHARACTERS_PER_LISTED_ITEM = 32;
const LISTING_TYPES = new Set(['ShortfallsOpened', 'ShortfallsCleared', 'ExposureDeclared']);

/** How long events wait when no query asks for them. */
const FLUSH_INTERVAL_MS = 1_000;

/** With this much unwritten, the subscription waits for the projector. */
const MAX_BACKLOG_EVENTS = 4 * EVENTS_PER_STEP;

interface FollowerOptions extends Stores {
  signal: AbortSignal;
  /** The revision that somebody is waiting for. It must replay its latest value. */
  wanted: Observable<number>;
  onCheckpoint: (revision: number) => void;
}

/** What an event takes of a step. A new batch is always a step by itself. */
function sizeOf({ type, data }: StoredRecord): number {
  if (type === 'BatchCreated') {
    return Infinity;
  }
  return LISTING_TYPES.has(type) ? data.length / CHARACTERS_PER_LISTED_ITEM : 1;
}

/** Keeps the live tables up to date until something fails. It holds nothing that they do not. */
export class Follower {
  private readonly backlog: StoredRecord[] = [];
  private writing = Promise.resolve();
  private due = -1;

  constructor(
    private readonly options: FollowerOptions,
    private checkpoint: Checkpoint,
  ) {}

  follow(): Observable<void> {
    const arrived = from(this.receive()).pipe(share());
    const due = merge(this.options.wanted, arrived.pipe(auditTime(FLUSH_INTERVAL_MS))).pipe(
      map((revision) => (this.due = Math.max(this.due, revision))),
    );

    return merge(due, arrived).pipe(concatMap(() => (this.writing = this.writeWhatIsDue())));
  }

  /** Resolves once no write is under way. */
  async settled(): Promise<void> {
    await this.writing.catch(() => {});
  }

  private async *receive(): AsyncIterable<number> {
    const { store, signal } = this.options;
    let { revision } = this.checkpoint;

    for await (const page of store.subscribe(LABELING_STREAM, revision + 1, signal)) {
      page.forEach((record) => this.backlog.push(record));
      revision += page.length;
      yield revision;

      if (this.backlog.length > MAX_BACKLOG_EVENTS) {
        await this.settled();
      }
    }
  }

  private isStepDue(): boolean {
    const { length } = this.backlog;
    return length >= EVENTS_PER_STEP || (length > 0 && this.checkpoint.revision < this.due);
  }

  private async writeWhatIsDue(): Promise<void> {
    const { signal, onCheckpoint } = this.options;

    while (this.isStepDue() && !signal.aborted) {
      const events = this.takeStep();
      const step = new Step(this.options, 'read_', this.checkpoint);
      await step.apply(events);

      const createsBatch = events[0]?.type === 'BatchCreated';
      this.checkpoint = await (createsBatch ? step.commitPairsFirst(signal) : step.commit());
      onCheckpoint(this.checkpoint.revision);
    }
  }

  private takeStep(): Recorded[] {
    let count = 0;
    let size = 0;

    for (const record of this.backlog) {
      size += sizeOf(record);
      if (count > 0 && size > EVENTS_PER_STEP) {
        break;
      }
      count += 1;
    }
    return this.backlog.splice(0, count).map(fromRecord);
  }
}
