import { createHash } from 'node:crypto';
import { z } from 'zod';
import { type Fault, forEachRecord, quote } from '#libs/files';
import { booleanField, idField, optional } from './input/fields.js';
import { type Level, type Rubric, rubricDigest } from './rubric.js';
import { labelParser } from './scale.js';

/** Each judged run's label. Null is an answer that is not on the rubric's scale. */
export type JudgeLabels = Map<string, Level | null>;

export interface JudgeAnswer {
  run_id: string;
  label: Level | null;
  rationale: unknown;
  tainted: boolean | null;
}

const answerSchema = z.object({
  run_id: idField,
  label: z.unknown().optional(),
  rationale: z.unknown().optional(),
  tainted: optional(booleanField),
  digest: optional(idField),
  model: optional(idField),
});

export function judgeLabelsDigest(labels: JudgeLabels): string {
  const lines = [...labels].map((entry) => JSON.stringify(entry)).sort();
  return createHash('sha256').update(lines.join('\n')).digest('hex');
}

function faultOfOrigin(field: string, given: string | null, expected: string): Fault | null {
  if (given === null || given === expected) {
    return null;
  }
  const message = `is ${quote(given)}, but the rubric's is ${quote(expected)}; run the judge again`;
  return { field, message };
}

/**
 * Reads a judge's labels. A line that names another `digest` or `model` than the rubric's is
 * refused. A valid answer replaces an invalid one, as after a retry; two that differ are refused.
 * `onAnswer` sees each answer that counts so far, for callers that need more than the label.
 */
export async function readJudgeOutput(
  path: string,
  rubric: Rubric,
  onAnswer?: (answer: JudgeAnswer) => void,
): Promise<JudgeLabels> {
  const labels: JudgeLabels = new Map();
  const parseLabel = labelParser(rubric);
  const digest = rubricDigest(rubric);

  await forEachRecord(path, answerSchema, (answer) => {
    const { run_id, rationale, tainted } = answer;
    const label = parseLabel(answer.label);
    const earlier = labels.get(run_id) ?? null;
    if (earlier === null) {
      labels.set(run_id, label);
      onAnswer?.({ run_id, label, rationale, tainted });
    } else if (label !== null && label !== earlier) {
      const message = `run ${quote(run_id)} is ${label} here and ${earlier} on an earlier line`;
      return { field: 'label', message };
    }

    return (
      faultOfOrigin('model', answer.model, rubric.judge.model) ??
      faultOfOrigin('digest', answer.digest, digest)
    );
  });
  return labels;
}
