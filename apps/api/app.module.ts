import { type DynamicModule, Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { CqrsModule } from '@nestjs/cqrs';
import { RolesGuard } from './access/index.js';
import { BatchesModule } from './batches/batches.module.js';
import { DatasetsModule } from './datasets/datasets.module.js';
import { ExportsModule } from './exports/exports.module.js';
import { HistoryModule } from './history/history.module.js';
import { LabelingModule } from './labeling/labeling.module.js';
import { OperationsModule } from './operations/operations.module.js';
import { PeopleModule } from './people/people.module.js';
import { ReportsModule } from './reports/reports.module.js';
import { ReprojectionsModule } from './reprojections/reprojections.module.js';
import { RubricsModule } from './rubrics/rubrics.module.js';
import { ViewsModule } from './views/views.module.js';
import { WebModule } from './web/web.module.js';
import { type Surroundings, WorkspaceModule } from './workspace/workspace.module.js';

@Module({
  imports: [
    CqrsModule.forRoot(),
    OperationsModule,
    PeopleModule,
    DatasetsModule,
    BatchesModule,
    LabelingModule,
    ViewsModule,
    ExportsModule,
    ReportsModule,
    HistoryModule,
    ReprojectionsModule,
    RubricsModule,
    WebModule,
  ],
  providers: [{ provide: APP_GUARD, useClass: RolesGuard }],
})
export class AppModule {
  static on(surroundings: Surroundings): DynamicModule {
    return { module: AppModule, imports: [WorkspaceModule.on(surroundings)] };
  }
}
