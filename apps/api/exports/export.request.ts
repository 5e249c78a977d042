import { type Partition, PARTITIONS } from '#events';
import { EXPORT_FILE_FORMATS, type ExportFileFormat } from '#libs/export';
import { ChoiceParameter, FlagParameter } from '../views/index.js';
import { AtQuery } from '../workspace/index.js';

/** Which labels of a batch are meant, for an export or a report. */
export class LabelsQuery extends AtQuery {
  @FlagParameter('Leave out unresolved pairs, and weigh the others anew.')
  partial?: boolean;

  @ChoiceParameter(PARTITIONS, 'Only this partition.')
  partition?: Partition;
}

export class ExportQuery extends LabelsQuery {
  @ChoiceParameter(EXPORT_FILE_FORMATS)
  format: ExportFileFormat = 'json';
}
