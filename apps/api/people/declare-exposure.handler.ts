import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Stores } from '#libs/log';
import { type Dataset, datasetIn, notFound } from '#libs/protocol';
import type { Caller } from '../access/index.js';
import { readStoredDataset } from '../datasets/stored-dataset.js';
import { ACKNOWLEDGED, type Acknowledgment } from '../http/index.js';
import { WorkspaceService } from '../workspace/index.js';
import type { ExposureBody } from './people.requests.js';

export class DeclareExposure extends Command<Acknowledgment> {
  constructor(
    readonly person: string,
    readonly seen: ExposureBody,
    readonly caller: Caller,
  ) {
    super();
  }
}

@CommandHandler(DeclareExposure)
export class DeclareExposureHandler implements ICommandHandler<DeclareExposure> {
  constructor(
    private readonly workspace: WorkspaceService,
    private readonly stores: Stores,
  ) {}

  async execute({ person, seen, caller }: DeclareExposure): Promise<Acknowledgment> {
    const dataset = await this.workspace.writer.read((state) => datasetIn(state, seen.dataset));
    const identities = await this.identitiesIn(dataset);
    const conversations = (seen.conversations ?? [...identities.keys()]).map((id) => {
      const identity = identities.get(id);
      if (identity === undefined) {
        throw notFound('conversation', id);
      }
      return identity;
    });
    const command = { type: 'DeclareExposure', person, conversations } as const;
    return this.workspace.writer.submit(command, caller, () => ACKNOWLEDGED);
  }

  private async identitiesIn(dataset: Dataset): Promise<Map<string, string>> {
    const identities = new Map<string, string>();
    for await (const page of readStoredDataset(this.stores, dataset)) {
      for (const record of page) {
        if (record.type !== 'conversation') {
          return identities;
        }
        identities.set(record.id, record.identity);
      }
    }
    return identities;
  }
}
