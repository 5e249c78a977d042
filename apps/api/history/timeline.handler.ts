import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { checkFilter, readTimeline, type TimelineEntry } from '#libs/history';
import { Stores } from '#libs/log';
import { ReadModels } from '#projections';
import { WorkspaceService } from '../workspace/index.js';
import { batchRevision } from './batch-revision.js';
import type { TimelineQuery } from './history.queries.js';

const DEFAULT_PAGE_ENTRIES = 200;

export class GetTimeline extends Query<TimelineEntry[]> {
  constructor(
    readonly batch: string,
    readonly query: TimelineQuery,
  ) {
    super();
  }
}

@QueryHandler(GetTimeline)
export class GetTimelineHandler implements IQueryHandler<GetTimeline> {
  constructor(
    private readonly workspace: WorkspaceService,
    private readonly stores: Stores,
    private readonly models: ReadModels,
  ) {}

  async execute({ batch, query }: GetTimeline): Promise<TimelineEntry[]> {
    const { pair, conclusion, person, type, after = -1, limit = DEFAULT_PAGE_ENTRIES } = query;
    const filter = { batch, pair, conclusion, person, types: type };
    const { writer } = this.workspace;

    await writer.read((state) => checkFilter(state, filter));
    const to = await batchRevision(this.workspace, this.models, batch, query);

    // The state lends only names, which never change, to events that are already durable.
    return readTimeline(this.stores.events, writer.state, filter, { from: after + 1, to, limit });
  }
}
