import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { omit } from 'es-toolkit/object';
import { z } from 'zod';
import { RUBRIC_STATUSES } from '#events';
import { type DriftEntry, driftEntry, type JudgeLabels, type ScoredVersion } from '#libs/rubrics';
import { selectJudgeLabels, selectScorings } from '#projections';
import { Reader } from '../views/index.js';
import { type JudgeLabelsQuery, MAX_PAGE_LABELS } from './rubric.requests.js';

export const labelsPageSchema = z
  .object({
    at: z.int().describe('Send it with each later page, so that all are of one moment.'),
    next: z.string().nullable().describe('Send it as `after` for the next page. Null at the end.'),
    labels: z.array(
      z.object({
        rubric: z.string(),
        digest: z.string(),
        model: z.string(),
        status: z.enum(RUBRIC_STATUSES).describe("The rubric's, when the label was stored."),
        run_id: z.string(),
        label: z.union([z.string(), z.number()]).nullable(),
        tainted: z.boolean().nullable(),
        rationale_digest: z.string().nullable(),
        revision: z.int(),
      }),
    ),
  })
  .meta({ id: 'JudgeLabels' });

export type LabelsPage = z.infer<typeof labelsPageSchema>;

function readPage(reader: Reader, query: JudgeLabelsQuery): Promise<LabelsPage> {
  const { digest, after = '', limit } = query;

  return reader.read(async (snapshot) => {
    const latest = (await selectScorings(snapshot)).at(-1)?.revision ?? 0;
    const at = Math.min(query.at ?? latest, latest);
    const rows = await selectJudgeLabels(snapshot, { digest, at, after, limit });
    const next = rows[limit - 1]?.run_key ?? null;
    return { at, next, labels: rows.map((row) => omit(row, ['run_key'])) };
  });
}

export class ListJudgeLabels extends Query<LabelsPage> {
  constructor(readonly query: JudgeLabelsQuery) {
    super();
  }
}

@QueryHandler(ListJudgeLabels)
export class ListJudgeLabelsHandler implements IQueryHandler<ListJudgeLabels> {
  constructor(private readonly reader: Reader) {}

  execute({ query }: ListJudgeLabels): Promise<LabelsPage> {
    return readPage(this.reader, query);
  }
}

export class GetDrift extends Query<DriftEntry[]> {
  constructor(readonly rubric: string) {
    super();
  }
}

@QueryHandler(GetDrift)
export class GetDriftHandler implements IQueryHandler<GetDrift> {
  constructor(private readonly reader: Reader) {}

  async execute({ rubric }: GetDrift): Promise<DriftEntry[]> {
    const rows = await this.reader.read(selectScorings);
    const at = rows.at(-1)?.revision;
    const own = rows.map(({ scoring }) => scoring).filter((each) => each.rubric === rubric);
    // A version keeps the place of its first scoring, and takes the status of its last.
    const versions = new Map(own.map((scoring) => [scoring.digest, scoring]));

    const entries: DriftEntry[] = [];
    let previous: ScoredVersion | undefined;
    for (const [digest, scoring] of versions) {
      const version = { scoring, labels: await this.labelsOf(digest, at) };
      entries.push(driftEntry(version, previous));
      previous = version;
    }
    return entries;
  }

  private async labelsOf(digest: string, at?: number): Promise<JudgeLabels> {
    const labels: JudgeLabels = new Map();
    let after: string | undefined;
    do {
      const page = await readPage(this.reader, { digest, at, after, limit: MAX_PAGE_LABELS });
      page.labels.forEach(({ run_id, label }) => labels.set(run_id, label));
      after = page.next ?? undefined;
    } while (after !== undefined);
    return labels;
  }
}
