import { bar } from './eligibility.js';
import type { Pair, Person, Task } from './model.js';
import { freeSlots } from './slots.js';

/**
 * Finds blind work that a person could take, without a scan for each serving. A task that was
 * closed to someone stays so until its pair changes, so each person reads each notice only once.
 */
export class OpenWork {
  private readonly boards = [1, 2].map((group) => ({
    group,
    notices: [] as (Task | undefined)[],
    read: new Map<Person, number>(),
  }));

  /** To be called whenever a slot of the pair may have opened to somebody. */
  notice(pair: Pair): void {
    for (const task of pair.tasks) {
      if (freeSlots(task) > 0) {
        this.boards[task.page.group - 1]?.notices.push(task);
      }
    }
  }

  before(group: number, person: Person): Task | undefined {
    for (const { notices, read } of this.boards.filter((board) => board.group < group)) {
      for (let next = read.get(person) ?? 0; next < notices.length; next += 1) {
        const task = notices[next];
        if (task && freeSlots(task) <= 0) {
          // It is closed to everybody, and is noticed again if a slot opens.
          notices[next] = undefined;
        } else if (task && isOpenTo(task, person)) {
          read.set(person, next);
          return task;
        }
      }

      read.set(person, notices.length);
    }

    return undefined;
  }
}

export function isOpenTo(task: Task, person: Person): boolean {
  return task.pair.batch.status === 'open' && freeSlots(task) > 0 && !bar(person, task);
}
