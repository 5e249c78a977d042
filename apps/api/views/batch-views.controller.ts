import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { ROLES } from '#events';
import { type Agreement, agreementSchema } from '#libs/export';
import { Allow } from '../access/index.js';
import { Returns } from '../http/index.js';
import { AtQuery } from '../workspace/index.js';
import { GetAgreement, GetBatch, GetGuides, ListShortfalls } from './batch.handlers.js';
import { ExposuresQuery, PageQuery, ResolutionsQuery, TasksQuery } from './filters.js';
import { GetPair, ListExposures, ListResolutions, ListTasks } from './pair.handlers.js';
import { linkedToNext, ReturnsPage } from './paging.js';
import {
  batchSchema,
  type BatchView,
  exposureSchema,
  type ExposureView,
  guidesSchema,
  pairSchema,
  type PairView,
  type QueuedTask,
  queuedTaskSchema,
  resolutionSchema,
  type ResolutionView,
  shortfallSchema,
  type ShortfallView,
} from './schemas.js';

@ApiTags('views')
@Controller('api/batches/:id')
@Allow('operator', 'auditor')
export class BatchViewsController {
  constructor(private readonly queries: QueryBus) {}

  @Get()
  @Returns(batchSchema, "A batch's status, progress, cells and routing shortfalls.")
  getBatch(@Param('id') batch: string, @Query() asOf: AtQuery): Promise<BatchView> {
    return this.queries.execute(new GetBatch(batch, asOf));
  }

  @Get('agreement')
  @Returns(agreementSchema.array(), 'Inter-labeler agreement so far, for each judgment.')
  getAgreement(@Param('id') batch: string, @Query() asOf: AtQuery): Promise<Agreement[]> {
    return this.queries.execute(new GetAgreement(batch, asOf));
  }

  @Get('shortfalls')
  @ReturnsPage(shortfallSchema, 'The open routing shortfalls, with who is excluded and why.')
  async listShortfalls(
    @Param('id') batch: string,
    @Query() page: PageQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<ShortfallView[]> {
    return linkedToNext(await this.queries.execute(new ListShortfalls(batch, page)), page, reply);
  }

  @Get('tasks')
  @ReturnsPage(queuedTaskSchema, 'The task queue, by pair.')
  async listTasks(
    @Param('id') batch: string,
    @Query() filter: TasksQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<QueuedTask[]> {
    return linkedToNext(await this.queries.execute(new ListTasks(batch, filter)), filter, reply);
  }

  @Get('exposures')
  @ReturnsPage(exposureSchema, "Who has met the batch's conversations, here or elsewhere.")
  async listExposures(
    @Param('id') batch: string,
    @Query() filter: ExposuresQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<ExposureView[]> {
    return linkedToNext(
      await this.queries.execute(new ListExposures(batch, filter)),
      filter,
      reply,
    );
  }

  @Get('resolutions')
  @ReturnsPage(resolutionSchema, "Each pair's modes and votes so far, and its verdicts.")
  async listResolutions(
    @Param('id') batch: string,
    @Query() filter: ResolutionsQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<ResolutionView[]> {
    return linkedToNext(
      await this.queries.execute(new ListResolutions(batch, filter)),
      filter,
      reply,
    );
  }

  @Get('pairs/:pair')
  @Returns(pairSchema, 'One pair, with every task, attempt, answer, tiebreak and exposure.')
  getPair(@Param('id') batch: string, @Param('pair') pair: string): Promise<PairView> {
    return this.queries.execute(new GetPair(batch, pair));
  }

  @Get('guides')
  @Allow(...ROLES)
  @Returns(guidesSchema, 'The guides that the batch has pinned, by criterion, in Markdown.')
  getGuides(@Param('id') batch: string): Promise<Record<string, string>> {
    return this.queries.execute(new GetGuides(batch));
  }
}
