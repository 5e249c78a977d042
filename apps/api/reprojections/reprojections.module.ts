import { Module } from '@nestjs/common';
import { GetReprojectionProgressHandler, ReprojectHandler } from './reprojection.handlers.js';
import { ReprojectionsController } from './reprojections.controller.js';
import { Reprojector } from './reprojector.js';

@Module({
  controllers: [ReprojectionsController],
  providers: [Reprojector, ReprojectHandler, GetReprojectionProgressHandler],
})
export class ReprojectionsModule {}
