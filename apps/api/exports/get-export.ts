import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { collectExport, type Export } from '#libs/export';
import { Exporter, type ExportRequest } from './exporter.js';

/** A whole export in memory, as a report needs it. */
export class GetExport extends Query<Export> {
  constructor(readonly request: ExportRequest) {
    super();
  }
}

@QueryHandler(GetExport)
export class GetExportHandler implements IQueryHandler<GetExport> {
  constructor(private readonly exporter: Exporter) {}

  async execute({ request }: GetExport): Promise<Export> {
    const parts = await this.exporter.open(request);
    return collectExport(parts).finally(parts.close);
  }
}
