import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { Logger } from 'pino';
import { revisionAtTime, Stores, Tokens, type Writer } from '#libs/log';
import { ReadModels } from '#projections';
import { Problem } from '../http/index.js';
import type { AtQuery } from './at.query.js';
import { LOG } from './injection.js';
import { Leadership } from './leadership.js';
import { RightOfWay } from './right-of-way.js';

/** This replica's hold on the workspace: its writer, while it has one, and what is durable. */
@Injectable()
export class WorkspaceService implements OnApplicationShutdown {
  readonly tokens: Tokens;
  private readonly leadership: Leadership;

  constructor(
    private readonly stores: Stores,
    readModels: ReadModels,
    rightOfWay: RightOfWay,
    @Inject(LOG) log: Logger,
  ) {
    this.tokens = new Tokens(stores.events);
    this.leadership = new Leadership(stores, this.tokens, readModels, log);
    rightOfWay.currentWriter = () => this.leadership.writer;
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
