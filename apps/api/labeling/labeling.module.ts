import { Module } from '@nestjs/common';
import { LabelingController } from './labeling.controller.js';
import { GetLatestAnswerHandler } from './latest-answer.handler.js';
import { ActOnLeaseHandler, RenewLeaseHandler } from './lease.handlers.js';
import { Presence } from './presence.js';
import { ReadAhead } from './read-ahead.js';
import { ServeNextHandler } from './serve-next.handler.js';
import { TaskPages } from './task-pages.js';

@Module({
  controllers: [LabelingController],
  providers: [
    Presence,
    ReadAhead,
    TaskPages,
    ServeNextHandler,
    ActOnLeaseHandler,
    RenewLeaseHandler,
    GetLatestAnswerHandler,
  ],
})
export class LabelingModule {}
