import { type DynamicModule, Module } from '@nestjs/common';
import type { Logger } from 'pino';
import { Stores } from '#libs/log';
import type { Settings } from '#libs/settings';
import { Materials, ReadModels } from '#projections';
import { DecideHandler } from './decide.handler.js';
import { LOG, SETTINGS } from './injection.js';
import { WorkspaceService } from './workspace.service.js';

export interface Surroundings {
  settings: Settings;
  stores: Stores;
  log: Logger;
}

/** Global: any feature may inject Stores, ReadModels, Materials, WorkspaceService, SETTINGS and LOG. */
@Module({})
export class WorkspaceModule {
  static on({ settings, stores, log }: Surroundings): DynamicModule {
    const sources = { database: stores.database, store: stores.events };
    const onError = (error: unknown) =>
      log.warn({ err: error }, 'A projector failed, and will retry.');
    const shared = [
      { provide: SETTINGS, useValue: settings },
      { provide: LOG, useValue: log },
      { provide: Stores, useValue: stores },
      { provide: ReadModels, useValue: new ReadModels({ ...sources, onError }) },
      { provide: Materials, useValue: new Materials(sources) },
      WorkspaceService,
    ];
    return {
      module: WorkspaceModule,
      global: true,
      providers: [...shared, DecideHandler],
      exports: shared,
    };
  }
}
