import { Readable } from 'node:stream';
import {
  applyDecorators,
  Controller,
  Get,
  Param,
  ParseIntPipe,
  Query,
  StreamableFile,
} from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiOperation, ApiResponse, ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import {
  type TimelineEntry,
  timelineEntrySchema,
  type WhyNot,
  whyNotSchema,
  type WhyServed,
  whyServedSchema,
} from '#libs/history';
import { Allow } from '../access/index.js';
import { Returns } from '../http/index.js';
import { AtQuery } from '../workspace/index.js';
import { GetBackup, GetHistory } from './files.handlers.js';
import { TimelineQuery, WhyQuery } from './history.queries.js';
import { GetTimeline } from './timeline.handler.js';
import { AskWhyNot, AskWhyServed } from './why.handlers.js';

const JSON_LINES = 'application/x-ndjson';

function ReturnsLines(summary: string): MethodDecorator {
  const content = { [JSON_LINES]: { schema: { type: 'string' } } };
  return applyDecorators(
    ApiOperation({ summary }),
    ApiResponse({ status: 200, description: summary, content }),
  );
}

function download(pieces: AsyncIterable<string>, name: string): StreamableFile {
  return new StreamableFile(Readable.from(pieces, { objectMode: false }), {
    type: `${JSON_LINES}; charset=utf-8`,
    disposition: `attachment; filename="${name}"`,
  });
}

@ApiTags('history')
@Controller('api')
@Allow('operator', 'auditor')
export class HistoryController {
  constructor(private readonly queries: QueryBus) {}

  @Get('batches/:id/history')
  @ReturnsLines('All that `falinks audit` needs to replay a batch, with no conversation or token.')
  async getHistory(@Param('id') batch: string, @Query() query: AtQuery): Promise<StreamableFile> {
    return download(await this.queries.execute(new GetHistory(batch, query)), 'history.jsonl');
  }

  @Get('batches/:id/timeline')
  @Returns(
    z.array(timelineEntrySchema),
    'What happened, in plain words. For the next page, give the last revision as `after`.',
  )
  getTimeline(@Param('id') batch: string, @Query() query: TimelineQuery): Promise<TimelineEntry[]> {
    return this.queries.execute(new GetTimeline(batch, query));
  }

  @Get('batches/:id/pairs/:pair/tasks/:task/why')
  @Returns(whyServedSchema, 'Why a person got a task.')
  askWhyServed(
    @Param('id') batch: string,
    @Param('pair', ParseIntPipe) pair: number,
    @Param('task', ParseIntPipe) task: number,
    @Query() query: WhyQuery,
  ): Promise<WhyServed> {
    return this.queries.execute(new AskWhyServed({ batch, pair, task }, query));
  }

  @Get('batches/:id/pairs/:pair/tasks/:task/why-not')
  @Returns(whyNotSchema, 'Why a person cannot get a task.')
  askWhyNot(
    @Param('id') batch: string,
    @Param('pair', ParseIntPipe) pair: number,
    @Param('task', ParseIntPipe) task: number,
    @Query() query: WhyQuery,
  ): Promise<WhyNot> {
    return this.queries.execute(new AskWhyNot({ batch, pair, task }, query));
  }

  @Get('backup')
  @Allow('operator')
  @ReturnsLines('The whole workspace, with its datasets and token hashes, for `falinks restore`.')
  async getBackup(): Promise<StreamableFile> {
    return download(await this.queries.execute(new GetBackup()), 'falinks-backup.jsonl');
  }
}
