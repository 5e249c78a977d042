import { isShortfall, unfinishedPair } from './batches.js';
import { fault, type Fault } from './breach.js';
import { bar } from './eligibility.js';
import { openTiebreaks, whyUnneeded } from './generated-tasks.js';
import { nameOf, type Model, type Person, type Task } from './model.js';
import { openSlots } from './slots.js';
import { adjudicationOf, isResolved, keysToBreak, toAdjudicate } from './votes.js';

function* looseEndsOf(task: Task, labelers: Person[]): Generator<Fault> {
  const { pair, page } = task;
  const isGenerated = task.tiebreak || task.adjudicates !== null;

  if (task.shortfall !== isShortfall(task, labelers) && !task.withdrawn) {
    const problem = task.shortfall ? 'is no longer true' : 'is not recorded';
    yield fault('shortfall', `The shortfall of ${nameOf(task)} ${problem}.`);
  }

  if (!isGenerated && page.adjudicatedBy && !toAdjudicate(pair, page).every(adjudicationOf)) {
    yield fault('adjudication', `An answer to ${nameOf(task)} has no adjudication.`);
  }

  const isTied = !isGenerated && keysToBreak(pair, page).length > 0;
  if (isTied && openTiebreaks(pair, page).length === 0) {
    yield fault('tiebreak', `The tie in ${nameOf(task)} has no tiebreak.`);
  }

  const reason = isGenerated && openSlots(task) > 0 && whyUnneeded(task);
  if (reason) {
    yield fault('withdrawal', `${nameOf(task)} is open although ${reason}.`);
  }
}

/** What the events so far call for, and no event has done yet. */
export function* looseEnds(model: Model, only?: string): Generator<Fault> {
  const labelers = model.activeLabelers();

  for (const batch of model.batches.values()) {
    if (batch.status === 'closed' || (only !== undefined && batch.id !== only)) {
      continue;
    }

    // New rules reopen a complete batch only for an unresolved pair. Else its tasks stay as they are.
    const isAtRest = batch.status === 'complete' && batch.completedUnder !== model.rulesVersion;
    for (const pair of isAtRest ? [] : batch.pairs) {
      for (const task of pair.tasks) {
        yield* looseEndsOf(task, labelers);
      }
    }

    if (batch.status === 'open' && !unfinishedPair(model, batch)) {
      yield fault('completion', `Batch ${batch.id} is finished but still open.`);
    }
    if (batch.status === 'complete' && !batch.pairs.every(isResolved)) {
      yield fault('completion', `Batch ${batch.id} is complete but has an unresolved pair.`);
    }
  }

  for (const person of model.people.values()) {
    const task = person.holding?.task;
    if (!task) {
      continue;
    }

    const isOffered = !task.withdrawn && task.pair.batch.status === 'open';
    if (!isOffered || !person.active || bar(person, task)) {
      yield fault('one_lease', `${person.id} still holds ${nameOf(task)}, and may not answer it.`);
    }
  }
}
