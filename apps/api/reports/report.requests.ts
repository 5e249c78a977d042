import { ApiProperty } from '@nestjs/swagger';
import { Transform } from 'class-transformer';
import { ArrayMaxSize, ArrayNotEmpty, IsString } from 'class-validator';
import { COMPARISON_WRITERS, REPORT_WRITERS } from '#libs/report';
import { LabelsQuery } from '../exports/index.js';
import { ChoiceParameter } from '../views/index.js';

const MAX_BATCHES = 50;

export class ReportQuery extends LabelsQuery {
  @ChoiceParameter(Object.keys(REPORT_WRITERS), 'CSV holds the disagreements alone.')
  format: keyof typeof REPORT_WRITERS = 'json';
}

/** Takes both `a,b` and a repeated parameter. */
function distinctIds({ value }: { value: unknown }): string[] {
  return [
    ...new Set(
      String(value)
        .split(',')
        .map((id) => id.trim()),
    ),
  ].filter(Boolean);
}

export class CombinedReportQuery extends ReportQuery {
  @ApiProperty({ type: [String], maxItems: MAX_BATCHES, description: 'Batch ids, such as a,b.' })
  @Transform(distinctIds)
  @IsString({ each: true })
  @ArrayMaxSize(MAX_BATCHES)
  @ArrayNotEmpty()
  batches!: string[];
}

export class ComparisonQuery extends LabelsQuery {
  @ChoiceParameter(Object.keys(COMPARISON_WRITERS))
  format: keyof typeof COMPARISON_WRITERS = 'json';
}
