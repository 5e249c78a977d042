import { z } from 'zod';
import type { ExportedResponse, Label } from '#libs/export';
import { type JudgeOutput, normalizeTime, TEMPORAL_STATUSES } from '#libs/protocol';
import { sumOf } from '#libs/statistics';
import { counted } from '#libs/wording';
import { itemOf, itemSchema, listSchema, shownItems } from '../evidence/groups.js';
import { count } from '../measures/figures.js';
import { kappaValue, kappaValueSchema } from '../measures/kappa.js';
import { confusionMatrix, matrixSchema } from '../measures/matrix.js';
import { fieldRating } from '../measures/ratings.js';
import { conclusionEntry, listOf, muted, paragraph } from '../render/blocks.js';
import { type Diagnostic, figuresTable, kappaRow } from './diagnostic.js';

const anchorSchema = itemSchema.extend({
  human_status: z.string(),
  human_anchor: z.string().nullable(),
  stated_times: z.array(z.string()),
  judge_status: z.string(),
  judge_anchor: z.string().nullable(),
});

const schema = z.object({
  matrix: matrixSchema,
  time_dependence: kappaValueSchema,
  human_overrides: z.object({ responses: count, conclusions: count }),
  judge_call_disagreements: z.object({
    total: count,
    to_not_required: count.describe('The first call required a time, and the second did not.'),
    to_required: count,
    first_call_unknown: count,
  }),
  differing_anchor_count: count,
  differing_anchors: listSchema(anchorSchema),
});

type Result = z.infer<typeof schema>;

function requiresTime(status: unknown): boolean {
  return status !== 'not_required';
}

function firstCall({ judge_output }: Label): Partial<NonNullable<JudgeOutput['temporal']>> {
  return judge_output ?? {};
}

/** An adjudication repeats the flag of the response that it judges, so it is left out. */
function blindAnchors({ responses }: Label): ExportedResponse[] {
  return responses.filter(({ standing, adjudicates }) => standing === 'counted' && !adjudicates);
}

function humanOverrides(labels: Label[]): Result['human_overrides'] {
  const counts = labels.map((label) =>
    sumOf(blindAnchors(label), ({ temporal_override }) => Number(temporal_override)),
  );
  return { responses: sumOf(counts, Number), conclusions: counts.filter(Boolean).length };
}

function judgeCallDisagreements(labels: Label[]): Result['judge_call_disagreements'] {
  const firstCalls = labels.filter((label) => firstCall(label).time_dependent != null);
  const overturned = firstCalls.filter(
    (label) => firstCall(label).time_dependent !== requiresTime(label.judge_values[0]),
  );
  const dropped = overturned.filter((label) => firstCall(label).time_dependent).length;
  return {
    total: overturned.length,
    to_not_required: dropped,
    to_required: overturned.length - dropped,
    first_call_unknown: labels.length - firstCalls.length,
  };
}

function anchorsOf(label: Label): z.infer<typeof anchorSchema> {
  const text = (value: unknown) => (typeof value === 'string' ? value : null);
  return itemOf(label, {
    human_status: String(label.fields.status?.value),
    human_anchor: text(label.fields.anchor?.value),
    stated_times: blindAnchors(label).flatMap(
      ({ answer }) => text((answer as { time?: unknown } | null)?.time) ?? [],
    ),
    judge_status: String(label.judge_values[0]),
    judge_anchor: text(firstCall(label).anchor),
  });
}

/** The judge's "cannot determine" proposes no time, just as a labeler who cannot tell. */
function comparableTime(anchor: string | null): string {
  return normalizeTime(anchor ?? '').replace(/^cannot[ _-]determine$/, '');
}

export const temporal = {
  schema,
  measure(group) {
    const statuses = group.labels.map((label) => fieldRating(label, 'status'));
    const dependence = statuses.map((status) => ({
      weight: status.weight,
      stratum: status.stratum,
      judge: requiresTime(status.judge),
      human: requiresTime(status.human),
    }));
    const differing = group.labels
      .map(anchorsOf)
      .filter(({ human_status }) => requiresTime(human_status))
      .filter((each) => comparableTime(each.human_anchor) !== comparableTime(each.judge_anchor));

    return {
      matrix: confusionMatrix(statuses, TEMPORAL_STATUSES),
      time_dependence: kappaValue(dependence, [true, false]),
      human_overrides: humanOverrides(group.labels),
      judge_call_disagreements: judgeCallDisagreements(group.labels),
      differing_anchor_count: differing.length,
      differing_anchors: shownItems(group, differing),
    };
  },
  overview: ({ matrix }) => ({ title: 'statuses', matrix }),
  describe: ({ human_overrides: overrides, judge_call_disagreements: calls, ...result }) => [
    { kind: 'heat_maps', maps: [{ title: 'Statuses', matrix: result.matrix }] },
    figuresTable([kappaRow('κ on whether a time is required', result.time_dependence)]),
    paragraph(
      `Adjudicators overrode ${counted(overrides.responses, 'stated time')} as not needed, on ` +
        `${counted(overrides.conclusions, 'conclusion')}. The judge's second call contradicted ` +
        `its first on ${calls.total} (${calls.to_not_required} to not required, ` +
        `${calls.to_required} to required; first call unknown on ${calls.first_call_unknown}). ` +
        `The anchors differ on ${result.differing_anchor_count}.`,
    ),
    ...listOf('Differing anchors', result.differing_anchors, {
      Conclusion: conclusionEntry,
      Labelers: (row) => [row.human_anchor ?? 'no agreed time', muted(row.human_status)],
      'Times stated': (row) => row.stated_times,
      Judge: (row) => [row.judge_anchor ?? 'no time', muted(row.judge_status)],
    }),
  ],
} satisfies Diagnostic<Result>;
