import { Injectable } from '@nestjs/common';
import {
  attemptWithLease,
  type Dataset,
  datasetIn,
  keysOf,
  type Lease,
  type Page,
  personIn,
  required,
  type Workspace,
} from '#libs/protocol';
import { Materials } from '#projections';
import { Presence } from './presence.js';
import { ReadAhead } from './read-ahead.js';
import type { TaskPage } from './task.schema.js';

/** What the command side knows of a leased task. It holds nothing that can change afterwards. */
export interface Assignment {
  heading: { lease: string; kind: string; batch: string; expires_at: string };
  page: Page;
  dataset: Dataset;
  conclusionId: string;
  keys: number[];
  response: unknown;
}

/** Fills a leased task's page with the text that its allow-list names. */
@Injectable()
export class TaskPages {
  constructor(
    private readonly materials: Materials,
    private readonly presence: Presence,
    private readonly readAhead: ReadAhead,
  ) {}

  assignment(state: Workspace, { task, attempt }: Lease): Assignment {
    const { page, pair, record } = task;
    const dataset = datasetIn(state, pair.batch.dataset);
    // A generated task comes back to a pair out of order.
    if (!record.tiebreak && record.adjudicates === undefined) {
      this.readAhead.after(pair, dataset);
    }

    return {
      heading: {
        lease: attempt.lease,
        kind: page.kind,
        batch: pair.batch.id,
        expires_at: this.presence.leaseExpiry(personIn(state, attempt.person)),
      },
      page,
      dataset,
      conclusionId: pair.record.conclusion_id,
      keys: keysOf(pair.record, record),
      response: record.adjudicates && attemptWithLease(pair.record, record.adjudicates)?.answer,
    };
  }

  /** Call it only once the lease, and so the exposure, is durable. */
  async fill({
    heading,
    page,
    dataset,
    conclusionId,
    keys,
    response,
  }: Assignment): Promise<TaskPage> {
    const conclusions = await this.materials.conclusions(dataset, [conclusionId]);
    const conclusion = required(conclusions.get(conclusionId), 'a sampled conclusion');
    const conversations =
      page.reads && (await this.materials.conversations(dataset, page.reads(conclusion, keys)));
    const conversation = (id: string) => required(conversations?.get(id), 'a conversation');
    return Object.assign(heading, page.show({ conclusion, keys, response, conversation }));
  }
}
