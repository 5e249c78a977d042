import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { Logger } from 'pino';
import { revisionAtTime, Stores, Tokens, type Writer } from '#libs/log';
import { ReadModels } from '#projections';
import { Problem } from '../http/index.js';
import type { AtQuery } from './at.query.js';
import { LOG } from './injection.js';
import { Leadership } from './leadership.js';

/** This replica's hold on the workspace: its writer, while it has one, and what is durable. */
@Injectable()
export class WorkspaceService implements OnApplicationShutdown {
  readonly tokens: Tokens;
  private readonly leadership: Leadership;

  constructor(
    private readonly stores: Stores,
    private readonly readModels: ReadModels,
    @Inject(LOG) log: Logger,
  ) {
    this.tokens = new Tokens(stores.events);
    this.leadership = new Leadership(stores, this.tokens, readModels, log);
  }

  start(): Promise<void> {
    return this.leadership.start();
  }

  /** Nest calls this after the requests in flight have been answered. */
  onApplicationShutdown(): Promise<void> {
    return this.leadership.stop();
  }

  get currentWriter(): Writer | null {
    return this.leadership.writer;
  }

  get writer(): Writer {
    const { writer } = this.leadership;
    if (!writer) {
      throw new Problem(
        503,
        'not_ready',
        'This replica is not the writer now. Send the request again.',
      );
    }
    return writer;
  }

  /** Waits until the read models hold every command acknowledged so far. Gives that revision. */
  async readModelsCaughtUp(): Promise<number> {
    const revision = this.writer.durableRevision;
    await this.readModels.caughtUp(revision);
    return revision;
  }

  /** The revision that `?at=` means. Without it, the latest. */
  async revisionAt({ at }: AtQuery): Promise<number> {
    const head = this.writer.durableRevision;
    if (at === undefined) {
      return head;
    }
    if (!/^\d+$/.test(at)) {
      return revisionAtTime(this.stores.events, Date.parse(at), head);
    }
    if (Number(at) > head) {
      throw new Problem(400, 'revision_ahead', `The log ends at revision ${head}, before ${at}.`);
    }
    return Number(at);
  }
}
