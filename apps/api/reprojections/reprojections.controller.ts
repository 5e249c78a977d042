import { Body, Controller, Get, Post } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, type Caller, From } from '../access/index.js';
import { Returns } from '../http/index.js';
import { GetReprojectionProgress, Reproject } from './reprojection.handlers.js';
import {
  type Progress,
  progressSchema,
  type Reprojection,
  ReprojectionBody,
  reprojectionSchema,
} from './schemas.js';

@ApiTags('reprojections')
@Controller('api/reprojections')
export class ReprojectionsController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Post()
  @Allow('operator')
  @Returns(reprojectionSchema, 'Rebuild the read models, and show or apply a change of rules.')
  reproject(@Body() body: ReprojectionBody, @From() caller: Caller): Promise<Reprojection> {
    return this.commands.execute(new Reproject(body, caller));
  }

  @Get('latest')
  @Allow('operator', 'auditor')
  @Returns(progressSchema, 'How far the latest re-projection has come.')
  getReprojectionProgress(): Promise<Progress> {
    return this.queries.execute(new GetReprojectionProgress());
  }
}
