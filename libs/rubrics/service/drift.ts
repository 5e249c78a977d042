import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { RUBRIC_STATUSES, type Scoring } from '#events';
import { cohenKappa, sumOf } from '#libs/statistics';
import type { JudgeLabels } from '../judge-output.js';
import type { Level } from '../rubric.js';
import { kappaScale, levelValue } from '../scale.js';

const count = z.int().min(0);
const level = z.union([z.string(), z.number()]);

const changeSchema = z.object({
  shared: count.describe('Runs with a valid label from both versions.'),
  changed: count.nullable().describe('Of those, how many differ. Null if the scale changed.'),
  kappa: z.number().nullable().describe('Between the two versions, on the shared runs.'),
  mean_shift: z.number().nullable().describe("Of the judge's raw mean, on the shared runs."),
  moves: z.array(z.object({ from: level, to: level, runs: count })),
});

export const driftEntrySchema = z
  .object({
    rubric: z.string(),
    digest: z.string(),
    model: z.string(),
    status: z.enum(RUBRIC_STATUSES).describe('When its labels were last stored.'),
    judged: count,
    invalid: count,
    counts: z.array(z.object({ label: level, runs: count })),
    judge_mean: z.number().nullable().describe("The judge's raw mean. It is not an estimate."),
    since_previous: changeSchema.nullable(),
  })
  .meta({ id: 'DriftEntry' });

export type DriftEntry = z.infer<typeof driftEntrySchema>;

export interface ScoredVersion {
  scoring: Scoring;
  labels: JudgeLabels;
}

function meanOf(scoring: Scoring, labels: Level[]): number | null {
  const hasMean = scoring.scale !== 'nominal' && labels.length > 0;
  return hasMean ? sumOf(labels, levelValue(scoring)) / labels.length : null;
}

function movesOf(shared: { from: Level; to: Level }[]): z.infer<typeof changeSchema>['moves'] {
  const moves = new Map<string, { from: Level; to: Level; runs: number }>();
  for (const move of shared.filter(({ from, to }) => from !== to)) {
    const key = JSON.stringify(move);
    moves.set(key, { ...move, runs: (moves.get(key)?.runs ?? 0) + 1 });
  }
  return [...moves.values()].sort((left, right) => right.runs - left.runs);
}

/** On the same runs only: a mean over other runs would move with the runs, not with the judge. */
function changeBetween(before: ScoredVersion, after: ScoredVersion): z.infer<typeof changeSchema> {
  const shared = [...after.labels].flatMap(([runId, to]) => {
    const from = before.labels.get(runId) ?? null;
    return from === null || to === null ? [] : [{ from, to }];
  });
  const { scoring } = after;
  const scaleOf = ({ scale, levels }: Scoring) => ({ scale, levels });
  if (!isDeepStrictEqual(scaleOf(before.scoring), scaleOf(scoring))) {
    return { shared: shared.length, changed: null, kappa: null, mean_shift: null, moves: [] };
  }

  const meanOn = (side: 'from' | 'to') =>
    meanOf(
      scoring,
      shared.map((move) => move[side]),
    );
  const [earlier, later] = [meanOn('from'), meanOn('to')];
  const pairs = shared.map(({ from, to }) => ({ judge: to, human: from }));
  const moves = movesOf(shared);
  return {
    shared: shared.length,
    changed: sumOf(moves, ({ runs }) => runs),
    kappa: cohenKappa(pairs, kappaScale(scoring)).value,
    mean_shift: earlier === null || later === null ? null : later - earlier,
    moves,
  };
}

/** One version's labels, and how they differ from those of the version stored before it. */
export function driftEntry(version: ScoredVersion, previous?: ScoredVersion): DriftEntry {
  const { scoring, labels } = version;
  const valid = [...labels.values()].filter((label) => label !== null);

  return {
    rubric: `${scoring.rubric}@${scoring.version}`,
    digest: scoring.digest,
    model: scoring.model,
    status: scoring.status,
    judged: valid.length,
    invalid: labels.size - valid.length,
    counts: scoring.levels.map((label) => ({
      label,
      runs: sumOf(valid, (each) => Number(each === label)),
    })),
    judge_mean: meanOf(scoring, valid),
    since_previous: previous ? changeBetween(previous, version) : null,
  };
}
