import type { LabelingEvent } from '#events';
import { conflict } from '../refusal.js';
import { evolve } from '../workspace/evolve.js';
import { refresh } from '../workspace/refresh.js';
import { batchIn, leaseOf, type Person, personIn, type Workspace } from '../workspace/state.js';
import { changeRules, closeBatch, createBatch, resume } from './batches.js';
import type { Command, CommandOf } from './command.js';
import { amendAnswer, retractAnswer, retractAnswersOf } from './corrections.js';
import { decideFollowUps } from './follow-ups.js';
import { deferTask, recuse, serveNext, submitAnswer } from './leases.js';
import {
  deactivate,
  declareExposure,
  labelerIn,
  markAway,
  markPresent,
  passTime,
  reactivate,
} from './roster.js';

type LabelerCommand = CommandOf<
  'ServeNext' | 'SubmitAnswer' | 'AmendAnswer' | 'DeferTask' | 'Recuse'
>;

function activeLabelerIn(state: Workspace, id: string): Person {
  const person = labelerIn(state, id);
  if (!person.active) {
    throw conflict('deactivated', `${person.name} has been deactivated.`);
  }
  return person;
}

function decideForLabeler(state: Workspace, command: LabelerCommand): LabelingEvent[] {
  const person = activeLabelerIn(state, command.person);
  if (command.type === 'ServeNext') {
    // Asking for work ends an absence, and the routing must see it ended.
    if (person.away) {
      throw conflict('away', `${person.name} is away, and must be marked present first.`);
    }
    return serveNext(state, person, command.lease);
  }

  const lease = leaseOf(state, person.id, command.lease);
  switch (command.type) {
    case 'SubmitAnswer':
      return submitAnswer(person, lease, command.answer);
    case 'AmendAnswer':
      return amendAnswer(person, lease, command.answer);
    case 'DeferTask':
      return deferTask(lease);
    case 'Recuse':
      return recuse(person, lease, command.reason);
  }
}

/** The events that a command leads to, or a Refusal. It changes no fact of the state. */
export function decide(state: Workspace, command: Command, now: string): LabelingEvent[] {
  refresh(state);
  switch (command.type) {
    case 'AddPerson': {
      const { type, ...data } = command;
      return state.people.has(data.person) ? [] : [{ type: 'PersonAdded', data }];
    }
    case 'DeactivatePerson':
      return deactivate(personIn(state, command.person));
    case 'ReactivatePerson':
      return reactivate(personIn(state, command.person));
    case 'MarkAway':
      return markAway(labelerIn(state, command.person));
    case 'MarkPresent':
      return markPresent(labelerIn(state, command.person));
    case 'DeclareExposure':
      return declareExposure(labelerIn(state, command.person), command.conversations);
    case 'PassTime':
      return passTime(state, command, now);
    case 'RegisterDataset': {
      const { type, ...data } = command;
      return state.datasets.has(data.dataset) ? [] : [{ type: 'DatasetImported', data }];
    }
    case 'StoreJudgeLabels': {
      const { type, ...data } = command;
      return state.scorings.has(data.scoring) ? [] : [{ type: 'JudgeLabelsStored', data }];
    }
    case 'CreateBatch':
      return createBatch(state, command);
    case 'CloseBatch':
      return closeBatch(state, batchIn(state, command.batch));
    case 'ChangeRules':
      return changeRules(state, command.changes);
    case 'Resume':
      return resume(state);
    case 'RetractAnswer':
      return retractAnswer(state, command);
    case 'RetractAnswersOf':
      return retractAnswersOf(state, labelerIn(state, command.person), command);
    default:
      return decideForLabeler(state, command);
  }
}

export interface Outcome {
  /** What the command itself led to. */
  decided: LabelingEvent[];
  /** What followed from that: generated tasks, shortfalls, completion. */
  followUps: LabelingEvent[];
}

/** Decides a command, and evolves the state by its events and by all that follows from them. */
export function execute(state: Workspace, command: Command, now: string): Outcome {
  const decided = decide(state, command, now);
  const sample = command.type === 'CreateBatch' ? command.sample : undefined;
  for (const event of decided) {
    evolve(state, event, now, sample);
  }

  const followUps: LabelingEvent[] = [];
  if (decided.length === 0 && command.type !== 'Resume') {
    return { decided, followUps };
  }
  for (let due = decideFollowUps(state); due.length > 0; due = decideFollowUps(state)) {
    for (const event of due) {
      evolve(state, event, now);
      followUps.push(event);
    }
  }
  return { decided, followUps };
}
