import type { EventData, LabelingEvent, Sample } from '#events';
import { amend, release, retract, submit } from './answers.js';
import { completeBatch, createBatch, markShortfalls, reopenBatch } from './batches.js';
import { fault, MalformedEvent, type Breach, type Fault } from './breach.js';
import { createTask, withdrawTask } from './generated-tasks.js';
import { looseEnds } from './loose-ends.js';
import { Model } from './model.js';
import { serve } from './serving.js';

/**
 * Checks a labeling stream against the protocol, one event at a time. It shares no code with the
 * router, so a fault in one is not hidden by the same fault in the other.
 */
export class Auditor {
  private readonly model = new Model();
  private revision = -1;

  /** Returns the rules that this event breaks. `BatchCreated` needs the batch's sample. */
  check(event: LabelingEvent & { revision: number }, sample?: Sample): Breach[] {
    this.revision = event.revision;

    try {
      return this.located(apply(this.model, event, sample));
    } catch (error) {
      if (!(error instanceof MalformedEvent)) {
        throw error;
      }
      return this.located([fault('well_formed', `${event.type}: ${error.message}`)]);
    }
  }

  /**
   * Follow-ups that are due and missing: adjudications, tiebreaks, withdrawals, shortfalls,
   * completion. There are none between commands. This reads every pair, or those of one batch.
   */
  looseEnds(batch?: string): Breach[] {
    return this.located([...looseEnds(this.model, batch)]);
  }

  private located(faults: Fault[]): Breach[] {
    return faults.map((each) => ({ revision: this.revision, ...each }));
  }
}

function addPerson(model: Model, { person: id, role }: EventData['PersonAdded']): void {
  if (model.people.has(id)) {
    throw new MalformedEvent(`Person ${id} already exists.`);
  }

  model.people.set(id, {
    id,
    labeler: role === 'labeler',
    active: true,
    away: false,
    exposed: new Set(),
    holding: null,
    answers: [],
    answersAtDates: new Map(),
  });
}

export function apply(model: Model, event: LabelingEvent, sample?: Sample): Fault[] {
  const faults = applyByType(model, event, sample);
  if ('pair' in event.data) {
    model.changed(model.pair(event.data));
  }
  return faults;
}

function applyByType(model: Model, { type, data }: LabelingEvent, sample?: Sample): Fault[] {
  switch (type) {
    case 'PersonAdded':
      addPerson(model, data);
      return [];
    case 'PersonDeactivated':
      model.person(data.person).active = false;
      return [];
    case 'PersonReactivated':
      Object.assign(model.person(data.person), { active: true, away: false });
      return [];
    case 'PersonWentAway':
    case 'PersonReturned':
      model.person(data.person).away = type === 'PersonWentAway';
      return [];
    case 'ExposureDeclared':
      for (const seen of data.conversations) {
        model.person(data.person).exposed.add(seen);
      }
      return [];
    case 'DatasetImported':
    case 'JudgeLabelsStored':
      return [];
    case 'RulesChanged':
      model.rulesVersion = data.rules.version;
      return [];
    case 'BatchCreated':
      return createBatch(model, data, sample);
    case 'BatchCompleted':
      return completeBatch(model, model.batch(data.batch));
    case 'BatchReopened':
      return reopenBatch(model, model.batch(data.batch));
    case 'BatchClosed':
      model.batch(data.batch).status = 'closed';
      return [];
    case 'TaskCreated':
      return createTask(model, data);
    case 'TaskWithdrawn':
      return withdrawTask(model, data);
    case 'ShortfallsOpened':
    case 'ShortfallsCleared':
      return markShortfalls(model, data, type === 'ShortfallsOpened');
    case 'TaskServed':
      return serve(model, data);
    case 'LeaseExpired':
    case 'LeaseRevoked':
    case 'TaskDeferred':
      return release(model, data, 'released');
    case 'LabelerRecused':
      return release(model, data, 'recused');
    case 'AnswerSubmitted':
      return submit(model, data);
    case 'AnswerAmended':
      return amend(model, data);
    case 'AnswerRetracted':
      return retract(model, data);
    default:
      throw new MalformedEvent('There is no such type of event.');
  }
}
