import type { EventData, Sample } from '#events';
import { fault, MalformedEvent, type Fault } from './breach.js';
import { allowedAmong, bar } from './eligibility.js';
import { newTask } from './generated-tasks.js';
import { known, nameOf, type Batch, type Model, type Pair, type Person } from './model.js';
import type { Task } from './model.js';
import { pagesOf } from './pages.js';
import { openSlots } from './slots.js';
import { initialTasks, isResolved, keysToBreak } from './votes.js';

function linkAnchorsToInterpretations(pairs: Pair[]): void {
  const interpreted = new Map(
    pairs
      .filter(({ sampled }) => sampled.criterion === 'decontextuality')
      .map((pair) => [pair.sampled.conclusion_id, pair]),
  );

  for (const pair of pairs.filter(({ sampled }) => sampled.criterion === 'temporal')) {
    pair.interpretation = interpreted.get(pair.sampled.conclusion_id);
  }
}

export function createBatch(
  model: Model,
  { batch: id, responses }: EventData['BatchCreated'],
  sample: Sample | undefined,
): Fault[] {
  if (model.batches.has(id)) {
    throw new MalformedEvent(`Batch ${id} already exists.`);
  }
  const batch: Batch = { id, status: 'open', pairs: [] };

  for (const [position, sampled] of known(sample, 'a sample').pairs.entries()) {
    const pair: Pair = { batch, position, sampled, tasks: [], interpretation: undefined };
    pair.tasks = pagesOf(sampled.criterion)
      .filter((page) => page.role !== 'adjudication')
      .map((page, task) => newTask(pair, page, task, sampled.responses ?? responses));
    batch.pairs.push(pair);
    model.openWork.notice(pair);
    model.changed(pair);
  }

  linkAnchorsToInterpretations(batch.pairs);
  model.batches.set(id, batch);

  const labelers = model.activeLabelers().length;
  const isSmall = batch.pairs.every(({ tasks }) => tasks.every(({ page }) => page.smallRoster));
  if ([1, 2, 3].includes(responses) && labelers >= (isSmall ? 1 : 2) * responses) {
    return [];
  }
  return [fault('roster_size', `Batch ${id} asks ${responses} responses of ${labelers} labelers.`)];
}

/** A diagnostic tiebreak that nobody may take is no shortfall. */
export function isShortfall(task: Task, labelers: Person[]): boolean {
  if (task.tiebreak && task.page.role === 'diagnostic') {
    return false;
  }

  const slots = openSlots(task);
  return slots > 0 && slots > allowedAmong(labelers, task).length;
}

export function markShortfalls(
  model: Model,
  { batch, tasks }: EventData['ShortfallsOpened'],
  opened: boolean,
): Fault[] {
  const labelers = model.activeLabelers();
  const problem = opened ? 'opened although enough' : 'cleared although too few';

  return tasks.flatMap((position) => {
    const task = model.task({ batch, ...position });
    task.shortfall = opened;

    if (isShortfall(task, labelers) === opened || task.pair.batch.status === 'closed') {
      return [];
    }
    return fault('shortfall', `A shortfall of ${nameOf(task)} was ${problem} people may take it.`);
  });
}

/** The first pair that keeps a batch from being complete. */
export function unfinishedPair(model: Model, batch: Batch): Pair | undefined {
  const present = model.activeLabelers().filter((person) => !person.away);
  const canBreakTie = (task: Task) =>
    keysToBreak(task.pair, task.page).length > 0 && present.some((person) => !bar(person, task));

  return batch.pairs.find((pair) => !isResolved(pair) || initialTasks(pair).some(canBreakTie));
}

export function completeBatch(model: Model, batch: Batch): Fault[] {
  if (batch.status !== 'open') {
    throw new MalformedEvent(`The batch was already ${batch.status}.`);
  }
  batch.status = 'complete';
  batch.completedUnder = model.rulesVersion;

  const pair = unfinishedPair(model, batch);
  if (!pair) {
    return [];
  }
  return [fault('completion', `Batch ${batch.id} was completed before pair ${pair.position} was.`)];
}

export function reopenBatch(model: Model, batch: Batch): Fault[] {
  if (batch.status !== 'complete') {
    throw new MalformedEvent(`The batch was ${batch.status}.`);
  }

  batch.status = 'open';
  for (const pair of batch.pairs) {
    model.openWork.notice(pair);
  }
  return [];
}
