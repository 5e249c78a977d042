import { MAX_NAME_CHARACTERS, TextField } from '../http/index.js';
import { IntegerParameter } from '../views/index.js';

const MAX_SAMPLE_RUNS = 100_000;
const MAX_ID_CHARACTERS = 512;

export const MAX_PAGE_LABELS = 5_000;

export class RubricBatchQuery {
  @IntegerParameter(1, MAX_SAMPLE_RUNS) size: number = 150;
  @IntegerParameter(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER) seed: number = 1;
  @IntegerParameter(0) overlap: number = 30;
  @TextField(MAX_NAME_CHARACTERS, { optional: true }) name?: string;
}

export class JudgeLabelsQuery {
  @TextField(MAX_ID_CHARACTERS, { description: "The rubric version's digest." })
  digest!: string;

  @TextField(MAX_ID_CHARACTERS, { optional: true, description: "The page before's `next`." })
  after?: string;

  @IntegerParameter(0) at?: number;
  @IntegerParameter(1, MAX_PAGE_LABELS) limit: number = MAX_PAGE_LABELS;
}

export class DriftQuery {
  @TextField(MAX_ID_CHARACTERS, { description: "The rubric's id, without a version." })
  rubric!: string;
}
