import { hash } from 'node:crypto';
import type { JudgeLabel } from '#events';
import { withSortedKeys } from '#libs/files';
import type { RubricItem } from '../items.js';
import { readJudgeOutput } from '../judge-output.js';
import type { Rubric } from '../rubric.js';

/** SHA-256 of its text or, if it is not text, of its JSON with sorted keys. */
function rationaleDigest(rationale: unknown): string | null {
  if (rationale == null) {
    return null;
  }
  const text =
    typeof rationale === 'string' ? rationale : JSON.stringify(withSortedKeys(rationale));
  return hash('sha256', text);
}

/** A judge's file, less the text of its rationales. A run is tainted if either file says so. */
export async function readLabelsToStore(
  path: string,
  rubric: Rubric,
  items: RubricItem[] = [],
): Promise<JudgeLabel[]> {
  const flags = new Map(items.map(({ run_id, tainted }) => [run_id, tainted]));
  const labels = new Map<string, JudgeLabel>();

  await readJudgeOutput(path, rubric, ({ run_id, label, rationale, tainted }) => {
    const known = labels.get(run_id)?.tainted ?? flags.get(run_id) ?? null;
    labels.set(run_id, {
      run_id,
      label,
      tainted: known === true ? true : (tainted ?? known),
      rationale_digest: rationaleDigest(rationale),
    });
  });
  return [...labels.values()];
}
