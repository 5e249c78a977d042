import type { LabelingEvent, Sample } from '#events';
import { isTaskEvent } from '../pairs/pair-record.js';
import { required } from '../refusal.js';
import { changeBatchStatus, createBatch, markShortfalls } from './evolve-batches.js';
import { addPerson, changePresence, expose, setActive } from './evolve-people.js';
import { evolveTask } from './evolve-tasks.js';
import { personIn, type Workspace } from './state.js';

/**
 * Applies one event, in place. It reads no clock and draws nothing, so a replay gives the same
 * state. `BatchCreated` comes with the sample that it names.
 */
export function evolve(state: Workspace, event: LabelingEvent, at: string, sample?: Sample): void {
  if (isTaskEvent(event)) {
    evolveTask(state, event, at);
    return;
  }

  switch (event.type) {
    case 'PersonAdded':
      return addPerson(state, event.data, at);
    case 'PersonDeactivated':
    case 'PersonReactivated':
      return setActive(state, event.data.person, event.type === 'PersonReactivated', at);
    case 'PersonWentAway':
    case 'PersonReturned':
      return changePresence(state, event.data.person, event.type === 'PersonReturned', at);
    case 'ExposureDeclared':
      return expose(state, personIn(state, event.data.person), event.data.conversations);
    case 'DatasetImported': {
      const { dataset: id, conversations, conclusions, records } = event.data;
      state.datasets.set(id, { id, conversations, conclusions, records });
      return;
    }
    case 'JudgeLabelsStored':
      state.scorings.add(event.data.scoring);
      return;
    case 'RulesChanged':
      state.rules = event.data.rules;
      return;
    case 'BatchCreated':
      return createBatch(state, event.data, required(sample, "the batch's sample"));
    case 'BatchCompleted':
      return changeBatchStatus(state, event.data.batch, 'complete');
    case 'BatchReopened':
      return changeBatchStatus(state, event.data.batch, 'open');
    case 'BatchClosed':
      return changeBatchStatus(state, event.data.batch, 'closed');
    case 'ShortfallsOpened':
    case 'ShortfallsCleared':
      return markShortfalls(state, event.data, event.type === 'ShortfallsOpened');
  }
}
