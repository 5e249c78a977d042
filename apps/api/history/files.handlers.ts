import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { writeHistory } from '#libs/history';
import { Stores } from '#libs/log';
import { writeBackup } from '#libs/backup';
import { ReadModels } from '#projections';
import { type AtQuery, WorkspaceService } from '../workspace/index.js';
import { batchRevision } from './batch-revision.js';

export class GetHistory extends Query<AsyncIterable<string>> {
  constructor(
    readonly batch: string,
    readonly query: AtQuery,
  ) {
    super();
  }
}

@QueryHandler(GetHistory)
export class GetHistoryHandler implements IQueryHandler<GetHistory> {
  constructor(
    private readonly workspace: WorkspaceService,
    private readonly stores: Stores,
    private readonly models: ReadModels,
  ) {}

  async execute({ batch, query }: GetHistory): Promise<AsyncIterable<string>> {
    const revision = await batchRevision(this.workspace, this.models, batch, query);
    return writeHistory(this.stores.events, revision);
  }
}

export class GetBackup extends Query<AsyncIterable<string>> {}

@QueryHandler(GetBackup)
export class GetBackupHandler implements IQueryHandler<GetBackup> {
  constructor(private readonly stores: Stores) {}

  execute(): Promise<AsyncIterable<string>> {
    return Promise.resolve(writeBackup(this.stores.events));
  }
}
