import type { Task } from '../workspace/state.js';

const RANKS_PER_GROUP = 1000;
const AFTER_ADJUDICATIONS = 500;

/**
 * Lower ranks are served first, and equal ones in creation order: by group and, in the revealing
 * group, adjudications first, then the fewest conversations new to the person.
 */
export function rankOf(task: Task, exposures?: ReadonlySet<string>): number {
  let rank = task.page.group * RANKS_PER_GROUP;
  if (task.record.adjudicates === undefined) {
    rank += AFTER_ADJUDICATIONS;
  }
  for (const conversation of task.exposes) {
    rank += exposures?.has(conversation) ? 0 : 1;
  }
  return rank;
}
