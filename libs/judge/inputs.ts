import { z } from 'zod';
import { type Label, readExportFile } from '#libs/export';
import { forEachRecord, InputError, namingFile, readTextFile } from '#libs/files';

const answerKey = z.object({
  conversation_id: z.union([z.string(), z.number()]).transform(String),
  facts: z.array(z.string()),
});

const figure = z.number().nullable();
const reportedRate = z.object({
  criterion: z.string(),
  partition: z.string(),
  tier: z.string().nullable(),
  human_failure: z.object({
    rate: figure,
    low: figure,
    high: figure,
    covered_share: figure.optional(),
    bounds: z.object({ low: z.number(), high: z.number() }).nullish(),
  }),
});

const calibration = z.object({
  rates: z.array(reportedRate),
  simulated: z.boolean(),
  disagreements: z.array(z.object({ conclusion_id: z.string(), conclusion: z.string() })),
});

export type Calibration = z.infer<typeof calibration>;
export type AnswerKey = z.infer<typeof answerKey>;
export type ReportedRate = z.infer<typeof reportedRate>;
export type SampledPair = Pick<Label, 'conclusion_id' | 'criterion' | 'judge_output'>;

export async function readAnswerKeys(path: string): Promise<AnswerKey[]> {
  const keys: AnswerKey[] = [];
  await forEachRecord(path, answerKey, (key) => {
    keys.push(key);
    return null;
  });
  return keys;
}

function parsedOrNull(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

export async function readCalibration(path: string): Promise<Calibration> {
  const text = await namingFile(path, () => readTextFile(path));
  const { data } = calibration.safeParse(parsedOrNull(text));
  if (!data) {
    throw new InputError(`${path} is not a report's JSON. Make one with: falinks report --json`);
  }
  return data;
}

/** The pairs that a batch sampled, resolved or not. */
export async function readSample(path: string): Promise<SampledPair[]> {
  const { labels, omitted } = await readExportFile(path);
  return [...labels, ...omitted];
}
