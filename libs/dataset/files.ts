import { createReadStream } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Bytes } from '#libs/files';
import { type Reading, readRecordPages } from './reader.js';
import type { ConclusionRecord, ConversationRecord, Dataset } from './records.js';

/** A small fictional dataset whose judge output fills every stratum of the five criteria. */
export const EXAMPLE_DATASET_PATH = fileURLToPath(new URL('assets/example.jsonl', import.meta.url));

/** A conclusion of which a file may give no more than the id and the judge's output. */
export type JudgedConclusion = Omit<ConclusionRecord, 'conversation_id' | 'text'> & {
  conversation_id: string | null;
  text: string | null;
};

export interface JudgeRun {
  conversations: ConversationRecord[];
  conclusions: JudgedConclusion[];
}

async function readAll(bytes: Bytes, reading: Reading): Promise<Dataset> {
  const dataset: Dataset = { conversations: [], conclusions: [] };
  for await (const page of readRecordPages(bytes, reading)) {
    for (const record of page) {
      if (record.type === 'conversation') {
        dataset.conversations.push(record);
      } else {
        dataset.conclusions.push(record);
      }
    }
  }
  return dataset;
}

export function readDatasetFile(path: string): Promise<Dataset> {
  return readAll(createReadStream(path), { name: path, form: 'dataset' });
}

/** Reads the dataset format, but asks only for each conclusion's id. References are not checked. */
export async function readJudgeRun(bytes: Bytes, name: string): Promise<JudgeRun> {
  const { conversations, conclusions } = await readAll(bytes, { name, form: 'judge_run' });
  return {
    conversations,
    conclusions: conclusions.map((conclusion) => ({
      ...conclusion,
      conversation_id: conclusion.conversation_id || null,
      text: conclusion.text || null,
    })),
  };
}

export function readJudgeRunFile(path: string): Promise<JudgeRun> {
  return readJudgeRun(createReadStream(path), path);
}
