import { z } from 'zod';
import type { Export, ExportedResponse } from '#libs/export';
import { median } from '#libs/statistics';
import { count, figure, reason } from './measures/figures.js';

export const labelerSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    answers: count,
    laters: count,
    recusals: count,
    median_seconds: z.object({ value: figure, reason }),
    agreement: z
      .object({ value: figure, n: count, reason })
      .describe("Of n pairings of their initial vote with another's, the share that are equal."),
  })
  .meta({ id: 'LabelerSummary' });

type Labeler = z.infer<typeof labelerSchema>;
type Work = Export['labelers'][number] & { seconds: number[]; pairings: number; agreeing: number };

function countPairings(work: Work, own: ExportedResponse, other: ExportedResponse): void {
  for (const [field, value] of Object.entries(own.values ?? {})) {
    work.pairings += 1;
    work.agreeing += Number(other.values?.[field] === value);
  }
}

function addResponses(workById: Map<string, Work>, responses: ExportedResponse[]): void {
  const counted = responses.filter(({ standing }) => standing === 'counted');
  // A tiebreak follows a disagreement, so it would make its author look disagreeable.
  const votes = counted.filter(({ tiebreak, values }) => !tiebreak && values);

  for (const response of counted) {
    const work = workById.get(response.labeler);
    work?.seconds.push((Date.parse(response.answered_at) - Date.parse(response.served_at)) / 1000);
    for (const other of votes.includes(response) ? votes : []) {
      if (work && other !== response && other.kind === response.kind) {
        countPairings(work, response, other);
      }
    }
  }
}

function summaryOf({ seconds, pairings, agreeing, ...work }: Work): Labeler {
  return {
    ...work,
    median_seconds: median(seconds),
    agreement:
      pairings > 0
        ? { value: agreeing / pairings, n: pairings, reason: null }
        : { value: null, n: 0, reason: 'nobody else answered the same task' },
  };
}

export function labelersOf(exports: Export[]): Labeler[] {
  const workById = new Map<string, Work>();
  for (const labeler of exports.flatMap(({ labelers }) => labelers)) {
    const known = workById.get(labeler.id);
    if (known) {
      known.answers += labeler.answers;
      known.laters += labeler.laters;
      known.recusals += labeler.recusals;
    } else {
      workById.set(labeler.id, { ...labeler, seconds: [], pairings: 0, agreeing: 0 });
    }
  }

  for (const { responses } of exports.flatMap(({ labels, omitted }) => [...labels, ...omitted])) {
    addResponses(workById, responses);
  }
  return [...workById.values()].map(summaryOf);
}
