import type { Lease, Person, Task } from './model.js';
import { isBlind } from './pages.js';

export const BARS = {
  blind_after_exposure: 'had already seen its conversation',
  self_adjudication: 'wrote the response that it adjudicates',
  page_twice: 'had already answered that page of the pair',
  pages_overlap: 'had worked on the other page of the pair',
  recusal: 'had recused themselves from it',
} as const;

type Bar = keyof typeof BARS;

/** The exposure or exclusion rule that keeps a person from a task, if any. */
export function bar(person: Person, task: Task): Bar | undefined {
  if (isBlind(task.page) && person.exposed.has(task.pair.sampled.conversation)) {
    return 'blind_after_exposure';
  }
  if (task.adjudicates?.person === person) {
    return 'self_adjudication';
  }

  for (const other of task.pair.tasks) {
    for (const lease of other.leases) {
      const found = lease.person === person ? barFrom(lease, task) : undefined;
      if (found) {
        return found;
      }
    }
  }

  return undefined;
}

function barFrom({ task: earlier, state }: Lease, task: Task): Bar | undefined {
  const answered = state === 'answered' || state === 'retracted';
  const samePage = task.adjudicates ? earlier === task : earlier.page === task.page;

  if (samePage && answered) {
    return 'page_twice';
  }
  if (samePage && state === 'recused') {
    return 'recusal';
  }

  if (earlier.page === task.page) {
    return undefined;
  }
  if (task.page.role === 'diagnostic') {
    return 'pages_overlap';
  }
  if (earlier.page.role === 'diagnostic' && (answered || state === 'held')) {
    return 'pages_overlap';
  }
  return undefined;
}

export function allowedAmong(people: Person[], task: Task): Person[] {
  return people.filter((person) => !bar(person, task));
}
