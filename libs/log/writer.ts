import { randomUUID } from 'node:crypto';
import { type Envelope, FORMAT_VERSION, type LabelingEvent, seal, SYSTEM_ACTOR } from '#events';
import type { EventStore } from '#libs/event-store';
import {
  type Command,
  conflict,
  execute,
  type Outcome,
  Refusal,
  type Workspace,
} from '#libs/protocol';
import { GroupCommit } from './group-commit.js';
import type { Replay } from './replay.js';

export type Sender = Pick<Envelope, 'actor' | 'idempotency'>;

export const SYSTEM: Sender = { actor: SYSTEM_ACTOR };

/** Looks at the state right after a command, and at the event that completed it, if any. */
export type View<Result> = (state: Workspace, event: LabelingEvent | undefined) => Result;

/**
 * The one place where a workspace's commands are decided. Its memory runs ahead of the store, so
 * nothing is acknowledged, refused or shown until the state that it rests on is durable.
 */
export class Writer {
  /** Settles, with the cause, once this writer's memory can no longer be trusted. */
  readonly failed: Promise<unknown>;
  private fail: (cause: unknown) => void = () => {};
  private readonly commit: GroupCommit;
  private sound = true;

  constructor(
    store: EventStore,
    private readonly replay: Replay,
  ) {
    this.failed = new Promise((resolve) => {
      this.fail = (cause) => {
        this.sound = false;
        this.commit.abandon();
        resolve(cause);
      };
    });
    this.commit = new GroupCommit(store, replay.revision, this.fail);
  }

  get durableRevision(): number {
    return this.commit.durableRevision;
  }

  /** Why no command can be taken now, if so. */
  get trouble(): Error | null {
    return this.commit.trouble;
  }

  /** The state as decided so far, durable or not. Show none of it: `read` is for that. */
  get state(): Workspace {
    return this.replay.state;
  }

  async read<Result>(view: (state: Workspace) => Result): Promise<Result> {
    if (this.commit.trouble) {
      throw this.commit.trouble;
    }
    try {
      return view(this.replay.state);
    } finally {
      await this.commit.durable(this.replay.revision);
    }
  }

  submit<Result>(command: Command, sender: Sender, view: View<Result>): Promise<Result> {
    return this.read((state) =>
      view(state, this.completedBefore(sender) ?? this.run(command, sender)),
    );
  }

  /** The event that completed an earlier request with this sender's Idempotency-Key. */
  completedBefore({ idempotency }: Sender): LabelingEvent | undefined {
    const earlier = idempotency && this.replay.completed.get(idempotency.key);
    if (earlier && earlier.request !== idempotency.request) {
      throw conflict(
        'idempotency_key_reused',
        'This Idempotency-Key was used for another request.',
      );
    }
    return earlier?.event;
  }

  /** Stops taking commands. True if the memory equals what is stored, and so may be kept. */
  stop(): boolean {
    this.commit.abandon();
    return this.sound && this.commit.durableRevision === this.replay.revision;
  }

  private run(command: Command, sender: Sender): LabelingEvent | undefined {
    // A clock that is set back must not put the log's times out of order.
    const clock = new Date().toISOString();
    const now = clock > this.replay.at ? clock : this.replay.at;
    try {
      const outcome = execute(this.replay.state, command, now);
      this.record(outcome, sender, now);
      return outcome.decided.at(-1);
    } catch (error) {
      if (!(error instanceof Refusal)) {
        this.fail(error);
      }
      throw error;
    }
  }

  private record({ decided, followUps }: Outcome, sender: Sender, at: string): void {
    const command = randomUUID();
    for (const [index, event] of decided.concat(followUps).entries()) {
      const idempotency = index === decided.length - 1 ? sender.idempotency : undefined;
      const { record, hash } = seal({
        revision: this.replay.revision + 1,
        id: randomUUID(),
        format: FORMAT_VERSION,
        at,
        actor: sender.actor,
        command,
        idempotency,
        previous: this.replay.head,
        ...event,
      });
      this.replay.advance(event, { hash, at, idempotency });
      this.commit.add(record);
    }
  }
}
