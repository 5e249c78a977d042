import type { JudgeLabel, Scoring } from '#events';
import type { Queryable } from '#libs/database';
import { readBulk } from '#libs/event-store';
import { keyOf, storable } from '../keys.js';
import { Table } from '../table.js';
import type { ReadModel } from './model.js';

export interface JudgeLabelRow extends JudgeLabel, Pick<Scoring, 'digest' | 'model' | 'status'> {
  /** As `id@version`. */
  rubric: string;
  run_key: string;
  /** The event that stored it. */
  revision: number;
}

const labels = new Table<JudgeLabelRow>({
  name: 'judge_labels',
  columns: {
    rubric: 'text',
    digest: 'text',
    model: 'text',
    status: 'text',
    run_key: 'text',
    run_id: 'json',
    label: 'json',
    tainted: 'boolean',
    rationale_digest: 'text',
    revision: 'bigint',
  },
  key: ['digest', 'run_key', 'revision'],
});

interface ScoringRow {
  revision: number;
  scoring: Scoring;
}

const scorings = new Table<ScoringRow>({
  name: 'scorings',
  columns: { revision: 'bigint', scoring: 'json' },
  key: ['revision'],
});

export const judgeLabels: ReadModel = {
  tables: [labels, scorings],
  project(generation) {
    const rows: ScoringRow[] = [];
    return {
      async *copyBulk({ data, revision }, store) {
        const { digest, status } = data;
        const rubric = storable(`${data.rubric}@${data.version}`);
        const origin = { rubric, digest, model: storable(data.model), status, revision };

        for await (const lines of readBulk(store, data.labels)) {
          const page = lines.map((line) => JSON.parse(line) as JudgeLabel);
          yield* labels.insert(
            generation,
            page.map((label) => ({ ...origin, ...label, run_key: keyOf(label.run_id) })),
          );
        }
      },
      apply({ type, data, revision }) {
        if (type === 'JudgeLabelsStored') {
          rows.push({ revision, scoring: data });
        }
      },
      finish: () => scorings.insert(generation, rows),
    };
  },
};

export function selectScorings(database: Queryable): Promise<ScoringRow[]> {
  return database.query('select * from read_scorings order by revision');
}

export interface JudgeLabelsPage {
  digest: string;
  /** Not past the last scoring: its labels are written first, and are whole only once it is there. */
  at: number;
  /** The last `run_key` of the page before, or the empty text. */
  after: string;
  limit: number;
}

/** For each run, the latest valid label under a digest or, if it has none, the latest invalid one. */
export function selectJudgeLabels(
  database: Queryable,
  { digest, at, after, limit }: JudgeLabelsPage,
): Promise<JudgeLabelRow[]> {
  return database.query(
    `select distinct on (run_key) * from read_judge_labels
    where digest = $1 and revision <= $2 and run_key > $3
    order by run_key, label::text = 'null', revision desc limit $4`,
    [storable(digest), at, storable(after), limit],
  );
}
