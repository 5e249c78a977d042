import { exclusionFromPage } from '../pairs/exclusion.js';
import type { JudgmentResolution } from '../pairs/resolution.js';
import { findIn } from '../workspace/collections.js';
import { resolutionOf } from '../workspace/refresh.js';
import type { Pair, Person, Workspace } from '../workspace/state.js';
import { isAllowed } from './availability.js';
import { unfinishedTasks } from './gate.js';

function judgmentMayBringWork(
  state: Workspace,
  person: Person,
  pair: Pair,
  { judgment, state: progress }: JudgmentResolution,
): boolean {
  if (progress === 'resolved') {
    return false;
  }
  const unfinished = unfinishedTasks(pair, judgment);
  if (unfinished.some((task) => isAllowed(person, task))) {
    return true;
  }

  // A diagnostic tiebreak also waits for the pair's other page.
  const awaited = judgment.diagnostic ? pair.tasks : unfinished;
  const canAdvance = !awaited.some(({ record }) => record.shortfall);
  const mayTie = canAdvance && pair.batch.responses > 1;
  if (mayTie && !exclusionFromPage(person, pair.record, judgment.page)) {
    return true;
  }

  const mayBeAnswered = (): boolean =>
    unfinished.some(
      (task) =>
        task.page === judgment.page &&
        findIn(state.activeLabelers, (other) => isAllowed(other, task)),
    );
  return judgment.adjudication !== undefined && (mayTie || mayBeAnswered());
}

/** Whether a task of this pair, present or yet to be generated, could still come to the person. */
export function mayBringWork(state: Workspace, person: Person, pair: Pair): boolean {
  return resolutionOf(pair).judgments.some((each) =>
    judgmentMayBringWork(state, person, pair, each),
  );
}
