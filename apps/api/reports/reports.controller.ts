import { Controller, Get, Header, Param, Post, Query, StreamableFile } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { PAGE_POLICY } from '#libs/html';
import { COMPARISON_WRITERS, comparisonSchema, REPORT_WRITERS, reportSchema } from '#libs/report';
import { Allow } from '../access/index.js';
import { AlsoReturns, contentTypeOf, type FileFormat } from '../exports/index.js';
import { Returns, TakesFile, Upload } from '../http/index.js';
import { CompareRun, GetReport } from './report.handlers.js';
import { CombinedReportQuery, ComparisonQuery, ReportQuery } from './report.requests.js';

/** The service's own policy would block the page's inline styles. */
const AllowsPage = () => Header('content-security-policy', PAGE_POLICY);

function fileOf(text: string, format: FileFormat): StreamableFile {
  return new StreamableFile(Buffer.from(text), { type: contentTypeOf(format) });
}

@ApiTags('reports')
@Controller('api')
@Allow('operator', 'auditor')
export class ReportsController {
  constructor(private readonly queries: QueryBus) {}

  @Get('batches/:id/report')
  @AllowsPage()
  @AlsoReturns('html', 'md', 'csv')
  @Returns(reportSchema, "A batch's calibration report, as JSON, HTML, Markdown or CSV.")
  reportBatch(@Param('id') batch: string, @Query() query: ReportQuery): Promise<StreamableFile> {
    return this.report([batch], query);
  }

  @Get('report')
  @AllowsPage()
  @AlsoReturns('html', 'md', 'csv')
  @Returns(reportSchema, 'One calibration report over several batches, pooled or merged.')
  reportBatches(@Query() query: CombinedReportQuery): Promise<StreamableFile> {
    return this.report(query.batches, query);
  }

  @Post('batches/:id/compare')
  @Allow('operator')
  @AllowsPage()
  @TakesFile('A dataset, or only the id and judge output of each conclusion.')
  @AlsoReturns('html', 'md')
  @Returns(comparisonSchema, "Score another judge run on a batch's labels. Nothing is stored.")
  async compareRun(
    @Param('id') batch: string,
    @Query() query: ComparisonQuery,
    @Upload() bytes: AsyncIterable<Uint8Array>,
  ): Promise<StreamableFile> {
    const comparison = await this.queries.execute(new CompareRun(batch, query, bytes));
    return fileOf(await COMPARISON_WRITERS[query.format](comparison), query.format);
  }

  private async report(batches: string[], query: ReportQuery): Promise<StreamableFile> {
    const report = await this.queries.execute(new GetReport(batches, query));
    return fileOf(await REPORT_WRITERS[query.format](report), query.format);
  }
}
