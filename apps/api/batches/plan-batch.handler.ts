import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { type Forecast, forecast } from '#libs/planning';
import { WorkspaceService } from '../workspace/index.js';
import type { BatchBody } from './batch.request.js';
import { Sampler } from './sampler.js';

export class PlanBatch extends Query<Forecast> {
  constructor(readonly request: BatchBody) {
    super();
  }
}

@QueryHandler(PlanBatch)
export class PlanBatchHandler implements IQueryHandler<PlanBatch> {
  constructor(
    private readonly workspace: WorkspaceService,
    private readonly sampler: Sampler,
  ) {}

  async execute({ request }: PlanBatch): Promise<Forecast> {
    const drawn = await this.sampler.draw(request);
    return this.workspace.writer.read(({ activeLabelers }) =>
      forecast({ ...drawn, responses: request.responses, labelers: [...activeLabelers] }),
    );
  }
}
