import { randomUUID } from 'node:crypto';
import { Inject } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Logger } from 'pino';
import { z } from 'zod';
import { type StagedDataset, stageDataset } from '#libs/dataset';
import { writeBulk } from '#libs/event-store';
import { type Sender, Stores } from '#libs/log';
import { type Dataset, datasetIn } from '#libs/protocol';
import { Materials } from '#projections';
import { sendingFile } from '../access/index.js';
import { LOG, RightOfWay, WorkspaceService } from '../workspace/index.js';

export const importedSchema = z
  .object({ id: z.string(), conversations: z.int(), conclusions: z.int() })
  .meta({ id: 'ImportedDataset' });

export type Imported = z.infer<typeof importedSchema>;

export class ImportDataset extends Command<Imported> {
  constructor(
    readonly bytes: AsyncIterable<Uint8Array>,
    readonly name: string | undefined,
    readonly sender: Sender,
  ) {
    super();
  }
}

@CommandHandler(ImportDataset)
export class ImportDatasetHandler implements ICommandHandler<ImportDataset> {
  constructor(
    private readonly workspace: WorkspaceService,
    private readonly stores: Stores,
    private readonly materials: Materials,
    private readonly rightOfWay: RightOfWay,
    @Inject(LOG) private readonly log: Logger,
  ) {}

  async execute({ bytes, name, sender }: ImportDataset): Promise<Imported> {
    // Nothing reaches a store before the whole file has been found sound.
    const staged = await stageDataset(this.rightOfWay.between(bytes));
    try {
      const dataset = await this.store(staged, name, sendingFile(sender, staged.digest));
      this.materials.ensure(dataset).catch((error: unknown) => {
        this.log.warn({ err: error }, 'A dataset will be projected when it is first needed.');
      });
      return {
        id: dataset.id,
        conversations: dataset.conversations,
        conclusions: dataset.conclusions,
      };
    } finally {
      await staged.discard();
    }
  }

  private async store(
    staged: StagedDataset,
    name: string | undefined,
    sender: Sender,
  ): Promise<Dataset> {
    const { writer } = this.workspace;
    const id = `d_${staged.digest.slice(0, 16)}`;
    const known = await writer.read((state) => {
      writer.completedBefore(sender);
      return state.datasets.get(id);
    });
    if (known) {
      return known;
    }

    const { conversations, conclusions } = staged;
    const records = await writeBulk(this.stores.events, `dataset-${randomUUID()}`, staged.lines());
    return this.workspace.writer.submit(
      {
        type: 'RegisterDataset',
        dataset: id,
        name: name ?? id,
        conversations,
        conclusions,
        records,
      },
      sender,
      (state) => datasetIn(state, id),
    );
  }
}
