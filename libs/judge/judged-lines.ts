import { omit } from 'es-toolkit/object/omit';
import { type DatasetRecord, toFileLine } from '#libs/dataset';
import { isJsonObject } from '#libs/files';
import type { Output } from './criteria/judge.js';

/**
 * A record with this run's output. Earlier output on the run's criteria goes, even where the run
 * has none to put in its place, so that no criterion mixes the verdicts of two judges.
 */
export function judgedLine(
  record: DatasetRecord,
  criteria: string[],
  outputs: Map<string, Output> = new Map(),
): string {
  const { judge: earlier, ...fields } = JSON.parse(toFileLine(record)) as Record<string, unknown>;
  const fresh = criteria.flatMap((name) => (outputs.has(name) ? [[name, outputs.get(name)]] : []));
  const judge = {
    ...(isJsonObject(earlier) ? omit(earlier, criteria) : {}),
    ...(Object.fromEntries(fresh) as Record<string, Output>),
  };
  return `${JSON.stringify(Object.keys(judge).length > 0 ? { ...fields, judge } : fields)}\n`;
}
