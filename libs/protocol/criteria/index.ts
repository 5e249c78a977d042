import { required } from '../refusal.js';
import { atomicity } from './atomicity.js';
import type { AnyCriterion, Criterion, Judgment, Page } from './criterion.js';
import { decontextuality } from './decontextuality.js';
import { entailment } from './entailment.js';
import { rubric } from './rubric.js';
import { temporal } from './temporal.js';
import { triviality } from './triviality.js';

export * from './criterion.js';
export { messageSchema } from './parts.js';
export { RUBRIC_CRITERION } from './rubric.js';
export { normalizeTime, STATUS_OF_TEMPORAL_VERDICT } from './temporal.js';
export { COMPARISON_COUNT } from './triviality.js';

/** The five that a dataset's judge output is sampled under. */
export const CRITERIA: Criterion[] = [decontextuality, temporal, atomicity, entailment, triviality];
export const CRITERION_NAMES = CRITERIA.map(({ name }) => name);

const ALL_CRITERIA: AnyCriterion[] = [...CRITERIA, rubric];
export const ALL_CRITERION_NAMES = ALL_CRITERIA.map(({ name }) => name);

export function pagesOf(judgment: Judgment): Page[] {
  return judgment.adjudication ? [judgment.page, judgment.adjudication.page] : [judgment.page];
}

const judgments = ALL_CRITERIA.flatMap((criterion) => criterion.judgments);
export const PAGES = judgments.flatMap(pagesOf);

const criteriaByName = new Map(ALL_CRITERIA.map((criterion) => [criterion.name, criterion]));
const pagesByKind = new Map(PAGES.map((page) => [page.kind, page]));
const judgmentsByKind = new Map(
  judgments.flatMap((judgment) => pagesOf(judgment).map(({ kind }) => [kind, judgment] as const)),
);

export function criterionNamed(name: string): AnyCriterion {
  return required(criteriaByName.get(name), 'a known criterion');
}

export function pageNamed(kind: string): Page {
  return required(pagesByKind.get(kind), 'a known page');
}

export function judgmentOfPage(kind: string): Judgment {
  return required(judgmentsByKind.get(kind), 'a known page');
}
