import { chunk } from 'es-toolkit/array/chunk';
import { partition } from 'es-toolkit/array/partition';
import type { LabelingEvent, TaskPosition } from '#events';
import { generatedTaskChanges } from '../pairs/generated-tasks.js';
import { isAllowed, isShortOfPeople } from '../routing/availability.js';
import { revocation, taskAddress } from '../workspace/addresses.js';
import { findIn, pushTo } from '../workspace/collections.js';
import { refresh, resolutionOf } from '../workspace/refresh.js';
import { type Batch, isPresent, type Pair, type Task, type Workspace } from '../workspace/state.js';

const MAX_TASKS_PER_EVENT = 500;

function withdrawal(task: Task): LabelingEvent[] {
  return [
    ...task.record.attempts
      .filter(({ status }) => status === 'held')
      .map((attempt) => revocation({ task, attempt }, 'withdrawn')),
    { type: 'TaskWithdrawn', data: taskAddress(task) },
  ];
}

function taskEvents(pair: Pair): LabelingEvent[] {
  const { create, withdraw } = generatedTaskChanges(pair.record, resolutionOf(pair));
  const events: LabelingEvent[] = [];
  for (const task of pair.tasks.filter(({ record }) => withdraw.includes(record))) {
    events.push(...withdrawal(task));
  }
  for (const [offset, task] of create.entries()) {
    const position = pair.tasks.length + offset;
    const data = { batch: pair.batch.id, pair: pair.position, task: position, ...task };
    events.push({ type: 'TaskCreated', data });
  }
  return events;
}

function hasWrongShortfall(state: Workspace, task: Task): boolean {
  return isShortOfPeople(state, task) !== (task.record.shortfall === true);
}

function shortfallEvents(
  type: 'ShortfallsOpened' | 'ShortfallsCleared',
  tasks: Task[],
): LabelingEvent[] {
  const byBatch = new Map<string, TaskPosition[]>();
  for (const { pair, position } of tasks) {
    pushTo(byBatch, pair.batch.id, { pair: pair.position, task: position });
  }
  return [...byBatch].flatMap(([batch, positions]) =>
    chunk(positions, MAX_TASKS_PER_EVENT).map((some) => ({ type, data: { batch, tasks: some } })),
  );
}

function review(state: Workspace): LabelingEvent[] {
  const events: LabelingEvent[] = [];
  const changed: Task[] = [];
  for (const pair of state.unreviewed) {
    const changes = taskEvents(pair);
    events.push(...changes);
    // A pair whose tasks change is reviewed again once they have, and only then for shortfalls.
    if (changes.length === 0) {
      changed.push(...pair.tasks.filter((task) => hasWrongShortfall(state, task)));
    }
  }
  state.unreviewed.clear();

  if (changed.length === 0) {
    return events;
  }
  const [cleared, opened] = partition(changed, ({ record }) => record.shortfall === true);
  return events.concat(
    shortfallEvents('ShortfallsCleared', cleared),
    shortfallEvents('ShortfallsOpened', opened),
  );
}

function awaitsDiagnosticTiebreak(state: Workspace, batch: Batch): boolean {
  const mayBeTaken = (task: Task): boolean =>
    batch.diagnosticTiebreaks.has(task) &&
    findIn(state.activeLabelers, (person) => isPresent(person) && isAllowed(person, task)) !==
      undefined;

  if (!batch.awaited || !mayBeTaken(batch.awaited)) {
    batch.awaited = findIn(batch.diagnosticTiebreaks, mayBeTaken) ?? null;
  }
  return batch.awaited !== null;
}

function statusEvents(state: Workspace, batch: Batch): LabelingEvent[] {
  const resolved = batch.unresolved.size === 0;
  if (batch.status === 'open' && resolved && !awaitsDiagnosticTiebreak(state, batch)) {
    return [{ type: 'BatchCompleted', data: { batch: batch.id } }];
  }
  // A new version of the rules can leave a pair of a complete batch tied.
  if (batch.status === 'complete' && !resolved) {
    return [{ type: 'BatchReopened', data: { batch: batch.id } }];
  }
  return [];
}

/**
 * The next events that the state itself calls for: generated tasks, shortfalls, then completion.
 * They follow from the state alone, so a writer that died before storing them loses nothing.
 */
export function decideFollowUps(state: Workspace): LabelingEvent[] {
  refresh(state);
  const events = review(state);
  if (events.length === 0) {
    state.batches.forEach((batch) => events.push(...statusEvents(state, batch)));
  }
  return events;
}
