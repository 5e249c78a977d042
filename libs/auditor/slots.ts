import type { Lease, Task } from './model.js';

function countIn(task: Task, state: Lease['state']): number {
  let count = 0;
  for (const lease of task.leases) {
    if (lease.state === state) {
      count += 1;
    }
  }
  return count;
}

/** Slots that lack an answer, whether or not somebody holds them. */
export function openSlots(task: Task): number {
  return task.withdrawn ? 0 : task.slots - countIn(task, 'answered');
}

export function isHeld(task: Task): boolean {
  return task.leases.some((lease) => lease.state === 'held');
}

export function freeSlots(task: Task): number {
  return openSlots(task) - countIn(task, 'held');
}
