import { isBlind, judgmentOfPage, type Page, pageNamed } from '../criteria/index.js';
import {
  type Attempt,
  attemptBy,
  attemptWithLease,
  type PairRecord,
  type TaskRecord,
} from './pair-record.js';

export const EXCLUSIONS = {
  deactivated: 'has been deactivated',
  exposed: 'has been exposed to the source conversation',
  answered: 'has already answered this page',
  holds_another: 'holds another task on this page of the pair',
  recused: 'has recused themselves',
  author: 'wrote the response under adjudication',
  other_page: "has had the pair's other page",
} as const;

export type Exclusion = keyof typeof EXCLUSIONS;

export interface Labeler {
  id: string;
  active: boolean;
  exposures: { has(conversation: string): boolean };
}

function hasAnswered({ status }: Attempt): boolean {
  return status === 'answered' || status === 'retracted';
}

function exclusionByOwnAttempt(attempt: Attempt): Exclusion | null {
  if (attempt.status === 'recused') {
    return 'recused';
  }
  return hasAnswered(attempt) ? 'answered' : null;
}

/** What one earlier attempt on the pair means for a page that is not an adjudication. */
function exclusionByAttempt(attempt: Attempt, task: TaskRecord, page: Page): Exclusion | null {
  const holds = attempt.status === 'held';
  if (task.page === page.kind) {
    return holds ? 'holds_another' : exclusionByOwnAttempt(attempt);
  }
  if (judgmentOfPage(task.page) === judgmentOfPage(page.kind)) {
    return null;
  }
  // Having been served the revealing page is enough; the blind one must be held or answered.
  return isBlind(page) || holds || hasAnswered(attempt) ? 'other_page' : null;
}

/** Why a person may not answer a judgment's page of a pair, on the given task or a future one. */
export function exclusionFromPage(
  labeler: Labeler,
  pair: PairRecord,
  page: Page,
  subject?: TaskRecord,
): Exclusion | null {
  if (!labeler.active) {
    return 'deactivated';
  }
  for (const task of pair.tasks) {
    const attempt = attemptBy(task, labeler.id);
    if (attempt) {
      const exclusion =
        task === subject ? exclusionByOwnAttempt(attempt) : exclusionByAttempt(attempt, task, page);
      if (exclusion) {
        return exclusion;
      }
    }
  }
  return isBlind(page) && labeler.exposures.has(pair.conversation) ? 'exposed' : null;
}

/** Why the exposure and exclusion rules keep a person from a task, or null if they allow it. */
export function exclusionFrom(
  labeler: Labeler,
  pair: PairRecord,
  task: TaskRecord,
): Exclusion | null {
  if (task.adjudicates === undefined) {
    return exclusionFromPage(labeler, pair, pageNamed(task.page), task);
  }
  if (!labeler.active) {
    return 'deactivated';
  }
  if (attemptWithLease(pair, task.adjudicates)?.person === labeler.id) {
    return 'author';
  }
  const attempt = attemptBy(task, labeler.id);
  return attempt ? exclusionByOwnAttempt(attempt) : null;
}
