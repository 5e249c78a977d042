import { Injectable } from '@nestjs/common';
import { Query } from '@nestjs/cqrs';
import type { Queryable } from '#libs/database';
import { required } from '#libs/protocol';
import { ReadModels, selectBatch, selectDatasets, type StoredDataset } from '#projections';
import { WorkspaceService } from '../workspace/index.js';

export abstract class BatchQuery<Asked, Result> extends Query<Result> {
  constructor(
    readonly batch: string,
    readonly asked: Asked,
  ) {
    super();
  }
}

/** Reads one state of the read models, which holds every command acknowledged so far. */
@Injectable()
export class Reader {
  constructor(
    private readonly workspace: WorkspaceService,
    private readonly models: ReadModels,
  ) {}

  read<Result>(work: (snapshot: Queryable) => Promise<Result>): Promise<Result> {
    return this.models.read(this.workspace.writer.durableRevision, work);
  }

  /** Refuses an unknown batch first, and also gives the dataset that the batch was drawn from. */
  readBatch<Result extends object>(
    id: string,
    work: (snapshot: Queryable) => Promise<Result>,
  ): Promise<Result & { dataset: StoredDataset }> {
    return this.read(async (snapshot) => {
      const { created } = await selectBatch(snapshot, id);
      const [dataset] = await selectDatasets(snapshot, created.dataset);
      return { dataset: required(dataset, "the batch's dataset"), ...(await work(snapshot)) };
    });
  }
}
