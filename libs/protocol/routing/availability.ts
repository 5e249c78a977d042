import { exclusionFrom } from '../pairs/exclusion.js';
import { unansweredSlots } from '../pairs/pair-record.js';
import { isDiagnosticTiebreak } from '../workspace/refresh.js';
import type { Person, Task, Workspace } from '../workspace/state.js';

export function isAllowed(person: Person, task: Task): boolean {
  return exclusionFrom(person, task.pair.record, task.record) === null;
}

/** Whether the person could be given the task now, the gate aside. */
export function isTakeable(person: Person, task: Task): boolean {
  return task.hasFreeSlot && task.pair.batch.status === 'open' && isAllowed(person, task);
}

/** Busy, away and withheld people count as allowed. */
export function isShortOfPeople(state: Workspace, task: Task): boolean {
  let lacking = isDiagnosticTiebreak(task) ? 0 : unansweredSlots(task.record);
  for (const person of state.activeLabelers) {
    if (lacking === 0) {
      break;
    }
    lacking -= isAllowed(person, task) ? 1 : 0;
  }
  return lacking > 0;
}
