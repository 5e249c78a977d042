import { type IQueryHandler, Query, QueryBus, QueryHandler } from '@nestjs/cqrs';
import { readJudgeRun } from '#libs/dataset';
import type { Export } from '#libs/export';
import { buildReport, compareRun, type Comparison, type Report } from '#libs/report';
import { GetExport, type LabelsQuery } from '../exports/index.js';

export class GetReport extends Query<Report> {
  constructor(
    readonly batches: string[],
    readonly labels: LabelsQuery,
  ) {
    super();
  }
}

export class CompareRun extends Query<Comparison> {
  constructor(
    readonly batch: string,
    readonly labels: LabelsQuery,
    readonly runFile: AsyncIterable<Uint8Array>,
  ) {
    super();
  }
}

/** Both partitions, as in a saved file: the report itself narrows them, so the two always agree. */
function wholeExport(batch: string, { partial, at }: LabelsQuery): GetExport {
  return new GetExport({ batch, partial, at });
}

@QueryHandler(GetReport)
export class GetReportHandler implements IQueryHandler<GetReport> {
  constructor(private readonly queries: QueryBus) {}

  async execute({ batches, labels }: GetReport): Promise<Report> {
    const exports: Export[] = [];
    for (const batch of batches) {
      exports.push(await this.queries.execute(wholeExport(batch, labels)));
    }
    return buildReport(exports, { partition: labels.partition });
  }
}

@QueryHandler(CompareRun)
export class CompareRunHandler implements IQueryHandler<CompareRun> {
  constructor(private readonly queries: QueryBus) {}

  async execute({ batch, labels, runFile }: CompareRun): Promise<Comparison> {
    const run = await readJudgeRun(runFile, 'The judge run');
    const exported = await this.queries.execute(wholeExport(batch, labels));
    return compareRun([exported], run, { partition: labels.partition });
  }
}
