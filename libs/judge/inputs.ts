import { z } from 'zod';
import { type Label, readExportFile } from '#libs/export';
import { forEachRecord } from '#libs/files';

const answerKey = z.object({
  conversation_id: z.union([z.string(), z.number()]).transform(String),
  facts: z.array(z.string()),
});

const figure = z.number().nullable();
const reportedRate = z.object({
  criterion: z.string('is missing; give the JSON of falinks report'),
  partition: z.string(),
  tier: z.string().nullable(),
  human_failure: z.object({
    rate: figure,
    low: figure,
    high: figure,
    covered_share: figure.optional(),
  }),
});

export type AnswerKey = z.infer<typeof answerKey>;
export type ReportedRate = z.infer<typeof reportedRate>;
export type SampledPair = Pick<Label, 'conclusion_id' | 'criterion'>;

async function readAll<Value>(path: string, schema: z.ZodType<Value>, collections?: string[]) {
  const values: Value[] = [];
  const keep = (value: Value) => {
    values.push(value);
    return null;
  };
  await forEachRecord(path, schema, keep, { collections });
  return values;
}

export function readAnswerKeys(path: string): Promise<AnswerKey[]> {
  return readAll(path, answerKey);
}

export function readReportedRates(path: string): Promise<ReportedRate[]> {
  return readAll(path, reportedRate, ['rates']);
}

/** The pairs that a batch sampled, resolved or not. */
export async function readSample(path: string): Promise<SampledPair[]> {
  const { labels, omitted } = await readExportFile(path);
  return [...labels, ...omitted];
}
