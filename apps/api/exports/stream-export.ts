import { Readable } from 'node:stream';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { type ExportFileFormat, writeExport } from '#libs/export';
import { Exporter, type ExportRequest } from './exporter.js';

export class StreamExport extends Query<Readable> {
  constructor(
    readonly request: ExportRequest,
    readonly format: ExportFileFormat,
  ) {
    super();
  }
}

@QueryHandler(StreamExport)
export class StreamExportHandler implements IQueryHandler<StreamExport> {
  constructor(private readonly exporter: Exporter) {}

  async execute({ request, format }: StreamExport): Promise<Readable> {
    const parts = await this.exporter.open(request);
    const text = Readable.from(writeExport(parts, format), { highWaterMark: 1 });
    return text.once('close', () => void parts.close());
  }
}
