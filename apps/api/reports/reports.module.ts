import { Module } from '@nestjs/common';
import { CompareRunHandler, GetReportHandler } from './report.handlers.js';
import { ReportsController } from './reports.controller.js';

@Module({ controllers: [ReportsController], providers: [GetReportHandler, CompareRunHandler] })
export class ReportsModule {}
