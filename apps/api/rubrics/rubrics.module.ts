import { Module } from '@nestjs/common';
import { ViewsModule } from '../views/views.module.js';
import { CreateRubricBatchHandler } from './create-rubric-batch.handler.js';
import { GetDriftHandler, ListJudgeLabelsHandler } from './judge-labels.handlers.js';
import { RubricsController } from './rubrics.controller.js';
import { StoreJudgeLabelsHandler } from './store-judge-labels.handler.js';

@Module({
  imports: [ViewsModule],
  controllers: [RubricsController],
  providers: [
    CreateRubricBatchHandler,
    StoreJudgeLabelsHandler,
    ListJudgeLabelsHandler,
    GetDriftHandler,
  ],
})
export class RubricsModule {}
