import { Module } from '@nestjs/common';
import { ViewsModule } from '../views/views.module.js';
import { Exporter } from './exporter.js';
import { ExportsController } from './exports.controller.js';
import { GetExportHandler } from './get-export.js';
import { StreamExportHandler } from './stream-export.js';

@Module({
  imports: [ViewsModule],
  controllers: [ExportsController],
  providers: [Exporter, GetExportHandler, StreamExportHandler],
})
export class ExportsModule {}
