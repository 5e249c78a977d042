import { Controller, Get, Query, Res } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { RuleSet } from '#events';
import { ruleSetSchema } from '#libs/protocol';
import { Allow, type Caller, From } from '../access/index.js';
import { Returns } from '../http/index.js';
import { BatchesQuery, PeopleQuery, SliceQuery } from './filters.js';
import { linkedToNext, ReturnsPage } from './paging.js';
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
  @ReturnsPage(personSchema, 'The people, in the order in which they were added.')
  async listPeople(
    @Query() filter: PeopleQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<PersonView[]> {
    return linkedToNext(await this.queries.execute(new ListPeople(filter)), filter, reply);
  }

  @Get('datasets')
  @ReturnsPage(datasetSchema, 'The datasets, oldest first.')
  async listDatasets(
    @Query() filter: SliceQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<DatasetView[]> {
    return linkedToNext(await this.queries.execute(new ListDatasets(filter)), filter, reply);
  }

  @Get('batches')
  @ReturnsPage(batchSummarySchema, 'The batches, oldest first.')
  async listBatches(
    @Query() filter: BatchesQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<BatchSummary[]> {
    return linkedToNext(await this.queries.execute(new ListBatches(filter)), filter, reply);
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
