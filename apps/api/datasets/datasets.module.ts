import { Module } from '@nestjs/common';
import { DatasetsController } from './datasets.controller.js';
import { ImportDatasetHandler } from './import-dataset.handler.js';

@Module({ controllers: [DatasetsController], providers: [ImportDatasetHandler] })
export class DatasetsModule {}
