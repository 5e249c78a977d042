import { cellKey, heldSlots, unansweredSlots } from '#libs/protocol';
import { Counter } from './counter.js';
import { answersTo } from './tasks.js';

/** By cell. */
export const cellProgress = new Counter(
  'cell_progress',
  ['resolved'],
  ({ record, resolution }, add) => add(cellKey(record), 'resolved', Number(resolution.resolved)),
);

/** By page. `remaining` counts the answers that its tasks so far still need. */
export const pageProgress = new Counter(
  'page_progress',
  ['tasks', 'tiebreaks', 'answers', 'remaining', 'leased', 'shortfalls'],
  ({ record }, add) => {
    for (const task of record.tasks) {
      add(task.page, 'shortfalls', task.shortfall ? 1 : 0);
      if (!task.withdrawn) {
        add(task.page, 'tasks', 1);
        add(task.page, 'tiebreaks', task.tiebreak ? 1 : 0);
        add(task.page, 'answers', answersTo(task));
        add(task.page, 'remaining', unansweredSlots(task));
        add(task.page, 'leased', heldSlots(task));
      }
    }
  },
);

/**
 * By page, without tiebreaks and adjudications. Those come and go with what the answers say, so a
 * labeler who could count them could amend through the values to learn another's vote.
 */
export const initialProgress = new Counter(
  'initial_progress',
  ['answers', 'remaining'],
  ({ record }, add) => {
    for (const task of record.tasks) {
      if (!task.tiebreak && task.adjudicates === undefined) {
        add(task.page, 'answers', answersTo(task));
        add(task.page, 'remaining', unansweredSlots(task));
      }
    }
  },
);
