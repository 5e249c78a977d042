import { chunk } from 'es-toolkit/array/chunk';
import type { LabelingEvent, TaskPosition } from '#events';
import { generatedTaskChanges } from '../pairs/generated-tasks.js';
import { isAllowed, isShortOfPeople } from '../routing/availability.js';
import { revocation, taskAddress } from '../workspace/addresses.js';
import { findIn, pushTo } from '../workspace/collections.js';
import { refresh, resolutionOf } from '../workspace/refresh.js';
import { type Batch, isPresent, type Pair, type Task, type Workspace } from '../workspace/state.js';

const MAX_TASKS_PER_EVENT = 5000;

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
  return [
    ...pair.tasks.filter(({ record }) => withdraw.includes(record)).flatMap(withdrawal),
    ...create.map((task, offset): LabelingEvent => ({
      type: 'TaskCreated',
      data: {
        batch: pair.batch.id,
        pair: pair.position,
        task: pair.tasks.length + offset,
        ...task,
      },
    })),
  ];
}

function shortfallEvents(state: Workspace, pairs: Pair[]): LabelingEvent[] {
  const opened = new Map<string, TaskPosition[]>();
  const cleared = new Map<string, TaskPosition[]>();
  for (const pair of pairs) {
    for (const task of pair.tasks) {
      const short = isShortOfPeople(state, task);
      if (short !== (task.record.shortfall === true)) {
        pushTo(short ? opened : cleared, pair.batch.id, {
          pair: pair.position,
          task: task.position,
        });
      }
    }
  }

  const asEvents = (type: 'ShortfallsOpened' | 'ShortfallsCleared', byBatch: typeof opened) =>
    [...byBatch].flatMap(([batch, positions]) =>
      chunk(positions, MAX_TASKS_PER_EVENT).map((tasks) => ({ type, data: { batch, tasks } })),
    );
  return [...asEvents('ShortfallsCleared', cleared), ...asEvents('ShortfallsOpened', opened)];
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
  const pairs = [...state.unreviewed];
  state.unreviewed.clear();

  // A pair whose tasks change is reviewed again once they have, and only then for shortfalls.
  const changes = pairs.map(taskEvents);
  const unchanged = pairs.filter((_, index) => changes[index]?.length === 0);
  const events = changes.flat().concat(shortfallEvents(state, unchanged));
  if (events.length > 0) {
    return events;
  }
  return [...state.batches.values()].flatMap((batch) => statusEvents(state, batch));
}
