import { Module } from '@nestjs/common';
import { BatchesController } from './batches.controller.js';
import { CreateBatchHandler } from './create-batch.handler.js';
import { PlanBatchHandler } from './plan-batch.handler.js';
import { Sampler } from './sampler.js';

@Module({
  controllers: [BatchesController],
  providers: [Sampler, CreateBatchHandler, PlanBatchHandler],
})
export class BatchesModule {}
