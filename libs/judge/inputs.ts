import { z } from 'zod';
import { forEachRecord } from '#libs/files';

async function readAll<Value>(path: string, schema: z.ZodType<Value>, collections: string[]) {
  const values: Value[] = [];
  const keep = (value: Value) => {
    values.push(value);
    return null;
  };
  await forEachRecord(path, schema, keep, { collections });
  return values;
}

const id = z.union([z.string(), z.number()], 'is missing').transform(String);

const sampledPair = z.object({ conclusion_id: id, criterion: z.string() });
export type SampledPair = z.infer<typeof sampledPair>;

/** The pairs that a batch sampled, resolved or not. */
export function readSample(path: string): Promise<SampledPair[]> {
  return readAll(path, sampledPair, ['labels', 'omitted']);
}

const answerKey = z.object({ conversation_id: id, facts: z.array(z.string()) });
export type AnswerKey = z.infer<typeof answerKey>;

export function readAnswerKeys(path: string): Promise<AnswerKey[]> {
  return readAll(path, answerKey, []);
}

const figure = z.number().nullable();
const reportedRate = z.object({
  criterion: z.string(),
  partition: z.string(),
  tier: z.string().nullable(),
  human_failure: z.object({ rate: figure, low: figure, high: figure }).nullable(),
});
export type ReportedRate = z.infer<typeof reportedRate>;

export function readReportedRates(path: string): Promise<ReportedRate[]> {
  return readAll(path, reportedRate, ['rates']);
}
