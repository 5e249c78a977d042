import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { Injectable } from '@nestjs/common';
import type { Agreement } from '#libs/export';
import { Stores } from '#libs/log';
import { listShortfalls, selectSample } from '#projections';
import { type AtQuery, WorkspaceService } from '../workspace/index.js';
import { type BatchState, replayBatchState, selectBatchState } from './batch-state.js';
import { agreementSoFar, batchView } from './batch-views.js';
import type { PageQuery } from './filters.js';
import { BatchQuery, Reader } from './reader.js';
import type { BatchView, ShortfallView } from './schemas.js';
import { Roster } from './shortfall-views.js';

/** A batch from the read models or, as of an earlier revision, from the log. */
@Injectable()
export class BatchStates {
  constructor(
    private readonly reader: Reader,
    private readonly workspace: WorkspaceService,
    private readonly stores: Stores,
  ) {}

  async find(batch: string, asOf: AtQuery): Promise<BatchState> {
    if (asOf.at === undefined) {
      return this.reader.read((snapshot) => selectBatchState(snapshot, batch));
    }
    return replayBatchState(this.stores.events, await this.workspace.revisionAt(asOf), batch);
  }
}

export class GetBatch extends BatchQuery<AtQuery, BatchView> {}

@QueryHandler(GetBatch)
export class GetBatchHandler implements IQueryHandler<GetBatch> {
  constructor(private readonly states: BatchStates) {}

  async execute({ batch, asked }: GetBatch): Promise<BatchView> {
    return batchView(await this.states.find(batch, asked));
  }
}

export class GetAgreement extends BatchQuery<AtQuery, Agreement[]> {}

@QueryHandler(GetAgreement)
export class GetAgreementHandler implements IQueryHandler<GetAgreement> {
  constructor(private readonly states: BatchStates) {}

  async execute({ batch, asked }: GetAgreement): Promise<Agreement[]> {
    return agreementSoFar(await this.states.find(batch, asked));
  }
}

export class ListShortfalls extends BatchQuery<PageQuery, ShortfallView[]> {}

@QueryHandler(ListShortfalls)
export class ListShortfallsHandler implements IQueryHandler<ListShortfalls> {
  constructor(private readonly reader: Reader) {}

  async execute({ batch, asked }: ListShortfalls): Promise<ShortfallView[]> {
    const { shortfalls, roster } = await this.reader.readBatch(batch, async (snapshot) => {
      const page = await listShortfalls(snapshot, batch, asked);
      return { shortfalls: page, roster: await Roster.select(snapshot, page) };
    });
    return shortfalls.map((shortfall) => roster.explain(shortfall));
  }
}

export class GetGuides extends Query<Record<string, string>> {
  constructor(readonly batch: string) {
    super();
  }
}

@QueryHandler(GetGuides)
export class GetGuidesHandler implements IQueryHandler<GetGuides> {
  constructor(private readonly reader: Reader) {}

  execute({ batch }: GetGuides): Promise<Record<string, string>> {
    return this.reader.read((snapshot) => selectSample(snapshot, batch, 'guides'));
  }
}
