import { Injectable } from '@nestjs/common';
import { LABELING_STREAM } from '#events';
import { Stores } from '#libs/log';
import { Problem } from '../http/index.js';
import { WorkspaceService } from '../workspace/index.js';

function unavailable(store: string): never {
  throw new Problem(503, 'store_unavailable', `The ${store} cannot be reached.`);
}

@Injectable()
export class Readiness {
  private probing: Promise<unknown> | null = null;

  constructor(
    private readonly workspace: WorkspaceService,
    private readonly stores: Stores,
  ) {}

  /** Passes only on the writer, while both stores answer. Callers at one time share a probe. */
  async check(): Promise<void> {
    if (this.workspace.writer.trouble) {
      unavailable('event store');
    }
    this.probing ??= Promise.all([
      this.stores.database.query('select 1').catch(() => unavailable('database')),
      this.stores.events.head(LABELING_STREAM).catch(() => unavailable('event store')),
    ]).finally(() => (this.probing = null));
    await this.probing;
  }
}
