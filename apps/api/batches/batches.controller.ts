import { Body, Controller, Param, Post } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { type Forecast, forecastSchema } from '#libs/planning';
import { Allow, type Caller, From } from '../access/index.js';
import { type Acknowledgment, acknowledgmentSchema, Returns } from '../http/index.js';
import { Decide } from '../workspace/index.js';
import { BatchBody } from './batch.request.js';
import { CreateBatch } from './create-batch.handler.js';
import { PlanBatch } from './plan-batch.handler.js';

@ApiTags('batches')
@Controller('api/batches')
@Allow('operator')
export class BatchesController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Post()
  @Returns(z.object({ id: z.string() }), 'Draw a sample, and open its tasks.', 201)
  createBatch(@Body() body: BatchBody, @From() caller: Caller): Promise<{ id: string }> {
    return this.commands.execute(new CreateBatch(body, caller));
  }

  @Post('plan')
  @Returns(forecastSchema, 'See what a batch would cost and give. It changes nothing.')
  planBatch(@Body() body: BatchBody): Promise<Forecast> {
    return this.queries.execute(new PlanBatch(body));
  }

  @Post(':id/close')
  @Returns(acknowledgmentSchema, 'Stop serving a batch for good. A partial export remains.')
  closeBatch(@Param('id') batch: string, @From() caller: Caller): Promise<Acknowledgment> {
    return this.commands.execute(new Decide({ type: 'CloseBatch', batch }, caller));
  }
}
