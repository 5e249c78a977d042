import type { AttemptStatus } from '#libs/protocol';
import { Counter } from './counter.js';

const NAMES = ['answers', 'leased', 'laters', 'recusals', 'retractions'] as const;

const COUNTED_AS: Partial<Record<AttemptStatus, (typeof NAMES)[number]>> = {
  answered: 'answers',
  held: 'leased',
  recused: 'recusals',
  retracted: 'retractions',
};

/** By person. */
export const personProgress = new Counter('person_progress', NAMES, ({ record }, add) => {
  for (const task of record.tasks) {
    for (const { person, status, laters = 0 } of task.attempts) {
      const name = COUNTED_AS[status];
      if (name) {
        add(person, name, 1);
      }
      add(person, 'laters', laters);
    }
  }
});
