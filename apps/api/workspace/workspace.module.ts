import { type DynamicModule, Module } from '@nestjs/common';
import type { Logger } from 'pino';
import { Stores } from '#libs/log';
import type { Settings } from '#libs/settings';
import { Materials, ReadModels } from '#projections';
import { DecideHandler } from './decide.handler.js';
import { LOG, SETTINGS } from './injection.js';
import { RightOfWay } from './right-of-way.js';
import { WorkspaceService } from './workspace.service.js';

export interface Surroundings {
  settings: Settings;
  stores: Stores;
  log: Logger;
}

/** Global: any feature may inject what it shares. */
@Module({})
export class WorkspaceModule {
  static on({ settings, stores, log }: Surroundings): DynamicModule {
    const rightOfWay = new RightOfWay();
    const sources = {
      database: stores.database,
      store: stores.events,
      giveWay: rightOfWay.giveWay,
    };
    const onError = (error: unknown) =>
      log.warn({ err: error }, 'A projector failed, and will retry.');
    const shared = [
      { provide: SETTINGS, useValue: settings },
      { provide: LOG, useValue: log },
      { provide: RightOfWay, useValue: rightOfWay },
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
