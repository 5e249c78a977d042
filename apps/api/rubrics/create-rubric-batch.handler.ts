import { randomUUID } from 'node:crypto';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { sampleLines } from '#events';
import { writeBulk } from '#libs/event-store';
import { defaultGuide } from '#libs/guides';
import { Stores } from '#libs/log';
import { checkRoster, datasetIn, digestOf, RUBRIC_CRITERION, rulesOf } from '#libs/protocol';
import {
  drawBatch,
  type DrawnBatch,
  itemCollector,
  itemSchema,
  rubricName,
  rubricSchema,
} from '#libs/rubrics';
import { Materials } from '#projections';
import { type Caller, idMadeBy, sendingFile } from '../access/index.js';
import { WorkspaceService } from '../workspace/index.js';
import type { RubricBatchQuery } from './rubric.requests.js';
import { readUpload } from './upload.js';

export const rubricBatchSchema = z
  .object({
    id: z.string(),
    runs: z.int(),
    sampled: z.int(),
    overlap: z.int().describe('How many of the sampled runs get two responses.'),
  })
  .meta({ id: 'RubricBatch' });

export type RubricBatch = z.infer<typeof rubricBatchSchema>;

export class CreateRubricBatch extends Command<RubricBatch> {
  constructor(
    readonly bytes: AsyncIterable<Uint8Array>,
    readonly request: RubricBatchQuery,
    readonly caller: Caller,
  ) {
    super();
  }
}

interface NewBatch {
  batch: string;
  name: string;
  responses: number;
}

const asLine = (value: object) => JSON.stringify(value);

@CommandHandler(CreateRubricBatch)
export class CreateRubricBatchHandler implements ICommandHandler<CreateRubricBatch> {
  constructor(
    private readonly workspace: WorkspaceService,
    private readonly stores: Stores,
    private readonly materials: Materials,
  ) {}

  async execute({ bytes, request, caller }: CreateRubricBatch): Promise<RubricBatch> {
    const { items, accept } = itemCollector();
    const heading = z.object({ rubric: rubricSchema });
    const { rubric } = await readUpload(bytes, { heading, record: itemSchema, accept });
    const drawn = await drawBatch(rubric, items, request);

    const sender = sendingFile(caller, digestOf([drawn.plan, drawn.draw]));
    const id = idMadeBy(sender, 'b');
    const responses = request.overlap > 0 ? 2 : 1;
    const { writer } = this.workspace;
    const isRepeated = await writer.read((state) => {
      if (writer.completedBefore(sender) ?? state.batches.has(id)) {
        return true;
      }
      checkRoster(state, responses, drawn.plan.criteria);
      return false;
    });

    if (!isRepeated) {
      const dataset = await this.storeRuns(drawn, rubricName(rubric), caller);
      const name = request.name ?? rubricName(rubric);
      await this.create({ batch: id, name, responses }, dataset, drawn, sender);
    }
    const sampled = drawn.draw.pairs.length;
    return { id, runs: items.length, sampled, overlap: Math.min(request.overlap, sampled) };
  }

  /** No list shows this dataset, so one whose batch is then refused is in nobody's way. */
  private async storeRuns(drawn: DrawnBatch, rubric: string, { actor }: Caller): Promise<string> {
    const lines = drawn.records.map(asLine);
    const records = await writeBulk(this.stores.events, `dataset-${randomUUID()}`, lines);
    const id = `d_${records.digest.slice(0, 16)}`;
    const { length } = drawn.draw.pairs;
    const counts = { conversations: length, conclusions: length };

    const dataset = await this.workspace.writer.submit(
      { type: 'RegisterDataset', dataset: id, name: rubric, ...counts, records, rubric },
      { actor },
      (state) => datasetIn(state, id),
    );
    await this.materials.ensure(dataset);
    return id;
  }

  private async create(
    batch: NewBatch,
    dataset: string,
    { plan, draw, population }: DrawnBatch,
    sender: Caller,
  ): Promise<void> {
    const { events } = this.stores;
    const { writer } = this.workspace;
    const { pairs, ...report } = draw;
    const guides = { [RUBRIC_CRITERION]: await defaultGuide(RUBRIC_CRITERION) };
    const listed = await writeBulk(events, `population-${randomUUID()}`, population.map(asLine));

    const { rules, earlierBatches } = await writer.read((state) => ({
      rules: rulesOf(state),
      earlierBatches: state.batches.size,
    }));
    const header = { ...plan, ...report, rules, pilot: null, left_out: [], guides, scope: [] };
    const sample = { header, pairs };
    const created = {
      ...batch,
      dataset,
      sample: await writeBulk(events, `sample-${randomUUID()}`, sampleLines(sample)),
      population: listed,
    };
    await writer.submit(
      { type: 'CreateBatch', created, sample, earlierBatches },
      sender,
      () => null,
    );
  }
}
