import { randomUUID } from 'node:crypto';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import pLimit from 'p-limit';
import { sampleLines } from '#events';
import { writeBulk } from '#libs/event-store';
import { Stores } from '#libs/log';
import { checkRoster, checkSomethingSampled, datasetIn } from '#libs/protocol';
import { Materials } from '#projections';
import { type Caller, idMadeBy } from '../access/index.js';
import { WorkspaceService } from '../workspace/index.js';
import type { BatchBody } from './batch.request.js';
import { Sampler } from './sampler.js';

export class CreateBatch extends Command<{ id: string }> {
  constructor(
    readonly request: BatchBody,
    readonly caller: Caller,
  ) {
    super();
  }
}

function* asLines(items: object[]): Generator<string> {
  for (const item of items) {
    yield JSON.stringify(item);
  }
}

@CommandHandler(CreateBatch)
export class CreateBatchHandler implements ICommandHandler<CreateBatch> {
  /** A draw depends on the partitions of every earlier batch, so batches are made one at a time. */
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly workspace: WorkspaceService,
    private readonly stores: Stores,
    private readonly materials: Materials,
    private readonly sampler: Sampler,
  ) {}

  async execute({ request, caller }: CreateBatch): Promise<{ id: string }> {
    const id = idMadeBy(caller, 'b');
    await this.inTurn(async () => {
      if (!(await this.checkOrRecall(id, request, caller))) {
        await this.create(id, request, caller);
      }
    });
    return { id };
  }

  /** Refuses what can be refused before anything is drawn or stored. True for a repeated request. */
  private checkOrRecall(id: string, request: BatchBody, caller: Caller): Promise<boolean> {
    const { writer } = this.workspace;
    return writer.read((state) => {
      if (writer.completedBefore(caller) ?? state.batches.has(id)) {
        return true;
      }
      datasetIn(state, request.dataset);
      checkRoster(state, request.responses);
      return false;
    });
  }

  private async create(id: string, request: BatchBody, caller: Caller): Promise<void> {
    const { sample, population, dataset, earlierBatches } = await this.sampler.draw(request);
    checkSomethingSampled(sample.pairs);
    await this.materials.ensure(dataset);

    const { events } = this.stores;
    const created = {
      batch: id,
      dataset: dataset.id,
      name: request.name ?? null,
      responses: request.responses,
      sample: await writeBulk(events, `sample-${randomUUID()}`, sampleLines(sample)),
      population: await writeBulk(events, `population-${randomUUID()}`, asLines(population)),
    };
    const command = { type: 'CreateBatch', created, sample, earlierBatches } as const;
    await this.workspace.writer.submit(command, caller, () => null);
  }
}
