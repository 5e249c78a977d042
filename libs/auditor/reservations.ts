import { allowedAmong, bar } from './eligibility.js';
import type { Model, Pair, Person, Task } from './model.js';
import { isBlind } from './pages.js';
import { isHeld, openSlots } from './slots.js';
import { initialTasks, tally } from './votes.js';

function isUnsettled(blind: Task): boolean {
  const { pair, page } = blind;
  if (page.role === 'scored') {
    return tally(pair, page).state !== 'resolved';
  }

  return openSlots(blind) > 0 || pair.tasks.some((task) => task.page === page && isHeld(task));
}

function awaitedAdjudications(pair: Pair): Task[] {
  return pair.tasks.filter((task) => task.adjudicates && openSlots(task) > 0);
}

/** Work with an adjudication that nobody at all may take reserves nobody. */
function canAdvance(model: Model, pair: Pair): boolean {
  return awaitedAdjudications(pair).every((task) =>
    model.activeLabelers().some((person) => !bar(person, task)),
  );
}

/** The pairs of a conversation whose blind work may yet need this unexposed person. */
export function pairsReserving(model: Model, person: Person, conversation: string): Pair[] {
  const pairs = model.maybeUnsettled.get(conversation) ?? new Set();
  const reserving: Pair[] = [];

  for (const pair of pairs) {
    const blind = initialTasks(pair).find((task) => isBlind(task.page));

    if (!blind || !isUnsettled(blind)) {
      pairs.delete(pair);
    } else if (pair.batch.status === 'open' && !bar(person, blind) && canAdvance(model, pair)) {
      reserving.push(pair);
    }
  }
  return reserving;
}

/** Nothing moves the pair on until somebody new sees its conversation. */
export function isStuck(model: Model, pair: Pair): boolean {
  if (pair.tasks.some((task) => isBlind(task.page) && openSlots(task) > 0)) {
    return false;
  }

  const insiders = model
    .activeLabelers()
    .filter((person) => !person.away && person.exposed.has(pair.sampled.conversation));

  return awaitedAdjudications(pair).every(
    (task) => !isHeld(task) && allowedAmong(insiders, task).length === 0,
  );
}
