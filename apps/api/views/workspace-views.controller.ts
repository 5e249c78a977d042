import { Controller, Get, Query } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { RuleSet } from '#events';
import { ruleSetSchema } from '#libs/protocol';
import { Allow, type Caller, From } from '../access/index.js';
import { Returns } from '../http/index.js';
import { BatchesQuery, PeopleQuery, SliceQuery } from './filters.js';
import {
  type BatchSummary,
  batchSummarySchema,
  datasetSchema,
  type DatasetView,
  type OwnProgress,
  ownProgressSchema,
  personSchema,
  type PersonView,
} from './schemas.js';
import {
  GetOwnProgress,
  GetRules,
  ListBatches,
  ListDatasets,
  ListPeople,
} from './workspace.handlers.js';

@ApiTags('views')
@Controller('api')
@Allow('operator', 'auditor')
export class WorkspaceViewsController {
  constructor(private readonly queries: QueryBus) {}

  @Get('people')
  @Returns(personSchema.array(), 'The people, in the order in which they were added.')
  listPeople(@Query() filter: PeopleQuery): Promise<PersonView[]> {
    return this.queries.execute(new ListPeople(filter));
  }

  @Get('datasets')
  @Returns(datasetSchema.array(), 'The datasets, oldest first.')
  listDatasets(@Query() filter: SliceQuery): Promise<DatasetView[]> {
    return this.queries.execute(new ListDatasets(filter));
  }

  @Get('batches')
  @Returns(batchSummarySchema.array(), 'The batches, oldest first.')
  listBatches(@Query() filter: BatchesQuery): Promise<BatchSummary[]> {
    return this.queries.execute(new ListBatches(filter));
  }

  @Get('rules')
  @Returns(ruleSetSchema, 'The pass conditions and thresholds in force.')
  getRules(): Promise<RuleSet> {
    return this.queries.execute(new GetRules());
  }

  @Get('me/progress')
  @Allow('labeler')
  @Returns(ownProgressSchema, 'How much you have answered, and how much is left.')
  getOwnProgress(@From() caller: Caller): Promise<OwnProgress> {
    return this.queries.execute(new GetOwnProgress(caller.id));
  }
}
