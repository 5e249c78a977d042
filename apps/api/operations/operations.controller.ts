import { Controller, Get, Header } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiProduces, ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { Allow, Public } from '../access/index.js';
import { Returns } from '../http/index.js';
import { Metrics } from './metrics.js';
import { Readiness } from './readiness.js';

const healthSchema = z.object({ status: z.literal('ready') });

@ApiTags('operations')
@Controller()
export class OperationsController {
  constructor(
    private readonly readiness: Readiness,
    private readonly metrics: Metrics,
  ) {}

  @Get('health')
  @Public()
  @Returns(healthSchema, 'Whether this replica is the writer and both stores answer.')
  async getHealth(): Promise<z.infer<typeof healthSchema>> {
    await this.readiness.check();
    return { status: 'ready' };
  }

  @Get('metrics')
  @Allow('operator', 'auditor')
  @Header('content-type', 'text/plain; version=0.0.4; charset=utf-8')
  @ApiOperation({ summary: 'Prometheus metrics.' })
  @ApiProduces('text/plain')
  @ApiOkResponse({ description: 'The text exposition format.', type: String })
  getMetrics(): Promise<string> {
    return this.metrics.registry.metrics();
  }
}
