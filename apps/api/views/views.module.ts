import { Module } from '@nestjs/common';
import { BatchViewsController } from './batch-views.controller.js';
import {
  BatchStates,
  GetAgreementHandler,
  GetBatchHandler,
  GetGuidesHandler,
  ListShortfallsHandler,
} from './batch.handlers.js';
import {
  GetPairHandler,
  ListExposuresHandler,
  ListResolutionsHandler,
  ListTasksHandler,
} from './pair.handlers.js';
import { Reader } from './reader.js';
import { WorkspaceViewsController } from './workspace-views.controller.js';
import {
  GetOwnProgressHandler,
  GetRulesHandler,
  ListBatchesHandler,
  ListDatasetsHandler,
  ListPeopleHandler,
} from './workspace.handlers.js';

@Module({
  controllers: [WorkspaceViewsController, BatchViewsController],
  providers: [
    Reader,
    BatchStates,
    ListPeopleHandler,
    ListDatasetsHandler,
    ListBatchesHandler,
    GetRulesHandler,
    GetOwnProgressHandler,
    GetBatchHandler,
    GetAgreementHandler,
    ListShortfallsHandler,
    GetGuidesHandler,
    ListTasksHandler,
    ListExposuresHandler,
    ListResolutionsHandler,
    GetPairHandler,
  ],
  exports: [Reader],
})
export class ViewsModule {}
