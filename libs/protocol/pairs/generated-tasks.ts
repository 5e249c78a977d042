import type { EventData } from '#events';
import {
  attemptWithLease,
  type PairRecord,
  type TaskRecord,
  unansweredSlots,
} from './pair-record.js';
import { type JudgmentResolution, type PairResolution, tiedKeys } from './resolution.js';

export type NewTask = Pick<EventData['TaskCreated'], 'page' | 'tiebreak' | 'keys' | 'adjudicates'>;

export interface TaskChanges {
  create: NewTask[];
  withdraw: TaskRecord[];
}

/** For each thing a judgment waits for: the task that will bring it, or the one to create. */
function awaitedTasks(
  pair: PairRecord,
  resolution: JudgmentResolution,
  scored: JudgmentResolution,
): (TaskRecord | NewTask)[] {
  const { judgment, responses, state, openTiebreak } = resolution;

  if (state === 'tied') {
    // A diagnostic tiebreak waits for Page 2, or it would use up the person whom Page 2 needs.
    if (judgment.diagnostic && scored.state !== 'resolved') {
      return [];
    }
    const keys = judgment.keyed ? tiedKeys(resolution) : null;
    return [openTiebreak ?? { page: judgment.page.kind, tiebreak: true, keys, adjudicates: null }];
  }

  const page = judgment.adjudication?.page.kind;
  if (page === undefined) {
    return [];
  }
  return responses
    .filter(({ values }) => values === null)
    .map(
      ({ task, attempt }) =>
        pair.tasks.find((each) => each.adjudicates === attempt.lease && !each.withdrawn) ?? {
          page,
          tiebreak: task.tiebreak === true,
          keys: null,
          adjudicates: attempt.lease,
        },
    );
}

function isVoid(pair: PairRecord, { adjudicates }: TaskRecord): boolean {
  return adjudicates !== undefined && attemptWithLease(pair, adjudicates)?.status !== 'answered';
}

/** The adjudications and tiebreaks that a pair lacks, and those it has and no longer needs. */
export function generatedTaskChanges(pair: PairRecord, resolution: PairResolution): TaskChanges {
  const awaited: (TaskRecord | NewTask)[] = [];
  for (const judgment of resolution.judgments) {
    awaited.push(...awaitedTasks(pair, judgment, resolution.scored));
  }
  const generated = pair.tasks.slice(resolution.judgments.length);
  return {
    create: awaited.filter((task): task is NewTask => !('attempts' in task)),
    withdraw: generated.filter((task) =>
      unansweredSlots(task) > 0 ? !awaited.includes(task) : !task.withdrawn && isVoid(pair, task),
    ),
  };
}
