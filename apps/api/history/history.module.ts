import { Module } from '@nestjs/common';
import { GetBackupHandler, GetHistoryHandler } from './files.handlers.js';
import { HistoryController } from './history.controller.js';
import { GetTimelineHandler } from './timeline.handler.js';
import { AskWhyNotHandler, AskWhyServedHandler } from './why.handlers.js';

@Module({
  controllers: [HistoryController],
  providers: [
    GetHistoryHandler,
    GetBackupHandler,
    GetTimelineHandler,
    AskWhyServedHandler,
    AskWhyNotHandler,
  ],
})
export class HistoryModule {}
