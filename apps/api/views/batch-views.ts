import { sumBy } from 'es-toolkit/math';
import { type Agreement, agreementOf, type Cell, cellsOf, samplingOf } from '#libs/export';
import { criterionNamed, pagesOf } from '#libs/protocol';
import { cellProgress, countsBy, pageProgress, personProgress } from '#projections';
import type { BatchState } from './batch-state.js';
import type { BatchSummary, BatchView } from './schemas.js';
import { withOneMoreLabeler } from './shortfall-views.js';

export function batchSummary(state: Pick<BatchState, 'batch' | 'cells' | 'pages'>): BatchSummary {
  const { id, created, status, created_at, revision, pairs } = state.batch;
  return {
    id,
    name: created.name,
    dataset: created.dataset,
    status,
    created_at,
    revision,
    responses: created.responses,
    pairs,
    resolved: cellProgress.sum(state.cells.values()).resolved,
    shortfall_count: pageProgress.sum(state.pages.values()).shortfalls,
  };
}

function criterionProgress(criterion: string, cells: Cell[], { pages }: BatchState) {
  const own = cells.filter((cell) => cell.criterion === criterion);
  return {
    criterion,
    pairs: sumBy(own, ({ sampled }) => sampled),
    resolved: sumBy(own, ({ resolved }) => resolved),
    pages: criterionNamed(criterion)
      .judgments.flatMap(pagesOf)
      .map(({ kind }) => ({ page: kind, ...(pages.get(kind) ?? pageProgress.zero()) })),
  };
}

export function batchView(state: BatchState): BatchView {
  const { batch, header, roster, work, rules } = state;
  const cells = cellsOf(header, countsBy(state.cells, 'resolved'));
  const shortfalls = state.shortfalls.map((shortfall) => roster.explain(shortfall));

  return {
    ...batchSummary(state),
    shortfalls,
    one_more_labeler: withOneMoreLabeler(shortfalls),
    cells,
    sampling: samplingOf({ header, created: batch.created }),
    criteria: header.criteria.map((criterion) => criterionProgress(criterion, cells, state)),
    people: roster.labelers.map(({ id, name, active, away }) => {
      return { id, name, active, away, ...(work.get(id) ?? personProgress.zero()) };
    }),
    rules,
  };
}

export function agreementSoFar(state: BatchState): Agreement[] {
  const { pairs, resolved, responses } = batchSummary(state);
  return agreementOf({
    patterns: countsBy(state.ratings, 'units'),
    criteria: state.header.criteria,
    responses,
    complete: resolved === pairs,
    rules: state.rules,
  });
}
