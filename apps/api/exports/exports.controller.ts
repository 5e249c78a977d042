import { Controller, Get, Param, Query, StreamableFile } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { exportSchema } from '#libs/export';
import { Allow } from '../access/index.js';
import { Returns } from '../http/index.js';
import { ExportQuery } from './export.request.js';
import { AlsoReturns, contentTypeOf } from './media-types.js';
import { StreamExport } from './stream-export.js';

@ApiTags('exports')
@Controller('api/batches/:id/export')
@Allow('operator', 'auditor')
export class ExportsController {
  constructor(private readonly queries: QueryBus) {}

  @Get()
  @AlsoReturns('jsonl', 'csv')
  @Returns(exportSchema, "A batch's resolved labels, as JSON, JSON Lines or CSV.")
  async exportBatch(
    @Param('id') batch: string,
    @Query() { format, partial, partition, at }: ExportQuery,
  ): Promise<StreamableFile> {
    const text = await this.queries.execute(
      new StreamExport({ batch, partial, partition, at }, format),
    );
    return new StreamableFile(text, {
      type: contentTypeOf(format),
      disposition: `attachment; filename="${batch}.${format}"`,
    });
  }
}
