import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { checkNoUnfinishedRestore } from '#libs/backup';
import type { Lock } from '#libs/database';
import { Replay, type Stores, SYSTEM, type Tokens, Writer } from '#libs/log';
import type { ReadModels } from '#projections';
import { watchEventStore } from './store-watch.js';

const STANDBY_POLL_MS = 250;

interface Term {
  lock: Lock;
  writer: Writer;
}

/**
 * Replicas elect the writer by a lock in Postgres; the others follow the log as warm standbys.
 * The lock only spares wasted work: the log's expected revision is what keeps two writers safe.
 */
export class Leadership {
  writer: Writer | null = null;
  private replay = new Replay();
  private readonly stopping = new AbortController();
  private running: Promise<void> = Promise.resolve();
  private lastTrouble = '';

  constructor(
    private readonly stores: Stores,
    private readonly tokens: Tokens,
    private readonly readModels: ReadModels,
    private readonly log: Logger,
  ) {}

  /** Resolves once this replica is the writer or a standby. Later failures are retried. */
  async start(): Promise<void> {
    this.running = this.serve(await this.stand());
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.running;
  }

  private async serve(firstTerm: Term | null): Promise<void> {
    let term = firstTerm;
    for (;;) {
      if (term) {
        await this.lead(term);
      }
      if (this.stopping.signal.aborted) {
        return;
      }
      await sleep(STANDBY_POLL_MS);
      term = await this.stand().catch((error: unknown) => this.report(error));
    }
  }

  private report(error: unknown): null {
    if (String(error) !== this.lastTrouble) {
      this.log.warn({ err: error }, 'Cannot follow the log. Trying again.');
    }
    this.lastTrouble = String(error);
    return null;
  }

  private async catchUp(): Promise<void> {
    await checkNoUnfinishedRestore(this.stores.events);
    await this.replay.catchUp(this.stores.events);
  }

  /** Catches up with the log, and takes over if no other replica is the writer. */
  private async stand(): Promise<Term | null> {
    await this.catchUp();
    const lock = await this.stores.tryWriterLock();
    this.lastTrouble = '';
    return lock && { lock, writer: await this.takeOver(lock) };
  }

  private async takeOver(lock: Lock): Promise<Writer> {
    let writer: Writer | null = null;
    try {
      await this.catchUp();
      await this.tokens.catchUp();
      writer = new Writer(this.stores.events, this.replay);
      await writer.submit({ type: 'Resume' }, SYSTEM, () => null);
      await this.readModels.start();
    } catch (error) {
      await this.stepDown(lock, writer);
      throw error;
    }
    this.writer = writer;
    this.log.info({ revision: writer.durableRevision }, 'This replica is the writer.');
    return writer;
  }

  private async lead({ lock, writer }: Term): Promise<void> {
    const ended = new AbortController();
    const signal = AbortSignal.any([ended.signal, this.stopping.signal]);
    const cause = await Promise.race([
      lock.lost.then(() => new Error("The writer's lock was lost.")),
      writer.failed,
      watchEventStore({ writer, tokens: this.tokens, log: this.log }, signal).catch(() => null),
    ]);
    ended.abort();

    if (cause) {
      this.log.warn({ err: cause }, 'This replica is no longer the writer.');
    }
    await this.stepDown(lock, writer);
  }

  private async stepDown(lock: Lock, writer: Writer | null): Promise<void> {
    this.writer = null;
    if (writer && !writer.stop()) {
      this.replay = new Replay();
    }
    await this.readModels.stop();
    await lock.release();
  }
}
