import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import pLimit from 'p-limit';
import type { TaskAddress } from '#events';
import { type WhyNot, whyNot, type WhyServed, whyServed } from '#libs/history';
import { Replay, Stores } from '#libs/log';
import { ReadModels } from '#projections';
import { WorkspaceService } from '../workspace/index.js';
import { batchRevision } from './batch-revision.js';
import type { WhyQuery } from './history.queries.js';

export class AskWhyServed extends Query<WhyServed> {
  constructor(
    readonly task: TaskAddress,
    readonly query: WhyQuery,
  ) {
    super();
  }
}

@QueryHandler(AskWhyServed)
export class AskWhyServedHandler implements IQueryHandler<AskWhyServed> {
  constructor(
    private readonly workspace: WorkspaceService,
    private readonly stores: Stores,
    private readonly models: ReadModels,
  ) {}

  async execute({ task, query }: AskWhyServed): Promise<WhyServed> {
    const revision = await batchRevision(this.workspace, this.models, task.batch, query);
    const { state } = this.workspace.writer;
    return whyServed(this.stores.events, state, { ...task, person: query.person }, revision);
  }
}

export class AskWhyNot extends Query<WhyNot> {
  constructor(
    readonly task: TaskAddress,
    readonly query: WhyQuery,
  ) {
    super();
  }
}

@QueryHandler(AskWhyNot)
export class AskWhyNotHandler implements IQueryHandler<AskWhyNot> {
  /** A past state is as large as the live one, so only one is held at a time. */
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly workspace: WorkspaceService,
    private readonly stores: Stores,
  ) {}

  async execute({ task, query }: AskWhyNot): Promise<WhyNot> {
    const question = { ...task, person: query.person };
    if (query.at === undefined) {
      return this.workspace.writer.read((state) => whyNot(state, question));
    }

    const revision = await this.workspace.revisionAt(query);
    return this.inTurn(async () => {
      const { state } = await new Replay().catchUp(this.stores.events, revision);
      return whyNot(state, question);
    });
  }
}
