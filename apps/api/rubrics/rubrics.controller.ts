import { Controller, Get, Post, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { type DriftEntry, driftEntrySchema } from '#libs/rubrics';
import { Allow, type Caller, From } from '../access/index.js';
import { Returns, TakesFile, Upload } from '../http/index.js';
import {
  CreateRubricBatch,
  type RubricBatch,
  rubricBatchSchema,
} from './create-rubric-batch.handler.js';
import {
  GetDrift,
  type LabelsPage,
  labelsPageSchema,
  ListJudgeLabels,
} from './judge-labels.handlers.js';
import { DriftQuery, JudgeLabelsQuery, RubricBatchQuery } from './rubric.requests.js';
import {
  type StoredLabels,
  storedLabelsSchema,
  StoreJudgeLabels,
} from './store-judge-labels.handler.js';

@ApiTags('rubrics')
@Controller('api/rubrics')
@Allow('operator')
export class RubricsController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Post('batches')
  @TakesFile(
    'JSON Lines: {rubric}, then {run_id, output or outputs, input?, stratum?} for each run.',
  )
  @Returns(rubricBatchSchema, "Draw a sample of a rubric's runs, and open it as a batch.", 201)
  createRubricBatch(
    @Upload() bytes: AsyncIterable<Uint8Array>,
    @Query() request: RubricBatchQuery,
    @From() caller: Caller,
  ): Promise<RubricBatch> {
    return this.commands.execute(new CreateRubricBatch(bytes, request, caller));
  }

  @Post('labels')
  @TakesFile('JSON Lines: {rubric, status}, then {run_id, label, tainted?, rationale_digest?}.')
  @Returns(storedLabelsSchema, "Store a judge's labels, all or nothing, and only once.", 201)
  storeJudgeLabels(
    @Upload() bytes: AsyncIterable<Uint8Array>,
    @From() caller: Caller,
  ): Promise<StoredLabels> {
    return this.commands.execute(new StoreJudgeLabels(bytes, caller));
  }

  @Get('labels')
  @Allow('operator', 'auditor')
  @Returns(labelsPageSchema, "Each run's latest stored label under one rubric version.")
  listJudgeLabels(@Query() query: JudgeLabelsQuery): Promise<LabelsPage> {
    return this.queries.execute(new ListJudgeLabels(query));
  }

  @Get('drift')
  @Allow('operator', 'auditor')
  @Returns(driftEntrySchema.array(), "How a rubric's stored labels moved, version by version.")
  getDrift(@Query() { rubric }: DriftQuery): Promise<DriftEntry[]> {
    return this.queries.execute(new GetDrift(rubric));
  }
}
