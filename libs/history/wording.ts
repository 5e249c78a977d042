import type { EventData, LabelingEvent, ServingGround, TaskAddress } from '#events';
import { batchIn, pairAt, personIn, required, type Task, type Workspace } from '#libs/protocol';
import { counted } from '#libs/wording';
import { answerInWords, keysInWords, pageInWords, rulesInWords } from './plain-words.js';

const LISTED_SHORTFALLS = 3;

export const GROUNDS: Record<ServingGround, string> = {
  queue_order: 'it came first in the serving order among the tasks open to them',
  before_its_sibling: "it must come before the conclusion's anchor, whose dates would help it",
  escape: 'the blind work that reserved them was stuck until somebody new saw the conversation',
  deferred: 'they had put it off, and had no other work left in its group',
};

const LEASE_ENDINGS = {
  idle: 'it lay idle',
  away: 'they went away',
  deactivated: 'they were deactivated',
  exposed: 'they were declared exposed to its conversation',
  withdrawn: 'the task was withdrawn',
  closed: 'the batch was closed',
};

export function taskAt(state: Workspace, address: TaskAddress): Task {
  return required(pairAt(state, address).tasks[address.task], 'the task that an event names');
}

export function taskInWords({ record, pair, position }: Task): string {
  const kind = `${record.tiebreak ? 'tiebreak ' : ''}${pageInWords(record.page)}`;
  return `${kind} of ${pair.record.conclusion_id} (pair ${pair.position}, task ${position})`;
}

function creation(state: Workspace, data: EventData['TaskCreated']): string {
  const task = taskInWords(taskAt(state, data));
  const author = state.leases.get(data.adjudicates ?? '')?.attempt.person;

  if (author !== undefined) {
    return `The ${task} was created, to judge the response of ${personIn(state, author).name}.`;
  }
  return `The ${task} was created${data.keys ? `, on ${keysInWords(data.page, data.keys)}` : ''}.`;
}

function batchCreation(state: Workspace, { batch, responses }: EventData['BatchCreated']): string {
  const { pairs } = batchIn(state, batch);
  const bound = pairs.some(({ record }) => (record.responses ?? responses) < responses)
    ? 'up to '
    : '';
  return (
    `Batch ${batch} was created, with ${counted(pairs.length, 'pair')} and ` +
    `${bound}${counted(responses, 'response')} for each initial task.`
  );
}

function shortfalls(state: Workspace, { batch, tasks }: EventData['ShortfallsOpened']): string {
  const listed = tasks
    .slice(0, LISTED_SHORTFALLS)
    .map((position) => taskInWords(taskAt(state, { batch, ...position })));
  const more = tasks.length - listed.length;

  return listed.join('; ') + (more > 0 ? `; and ${more} more` : '');
}

function leaseEventInWords(
  state: Workspace,
  { type, data }: Extract<LabelingEvent, { data: { lease: string } }>,
): string {
  const { name } = personIn(state, data.person);
  const leased = taskAt(state, data);
  const task = `the ${taskInWords(leased)}`;

  switch (type) {
    case 'TaskServed': {
      const shown = data.exposes.length;
      const sight = shown > 0 ? `which showed ${counted(shown, 'conversation')}` : 'blind';
      return `${name} was served ${task}, ${sight}.`;
    }
    case 'LeaseExpired':
      return `The lease of ${name} on ${task} expired: ${LEASE_ENDINGS[data.cause]}.`;
    case 'LeaseRevoked':
      return `The lease of ${name} on ${task} was revoked: ${LEASE_ENDINGS[data.cause]}.`;
    case 'TaskDeferred':
      return `${name} put off ${task}.`;
    case 'LabelerRecused':
      return `${name} recused themselves from ${task}: ${JSON.stringify(data.reason)}`;
    case 'AnswerSubmitted':
      return `${name} answered ${task}: ${answerInWords(leased.page.kind, data.answer)}.`;
    case 'AnswerAmended':
      return `${name} amended their answer to ${task}: ${answerInWords(leased.page.kind, data.answer)}.`;
    case 'AnswerRetracted':
      return `The answer of ${name} to ${task} was retracted: ${JSON.stringify(data.reason)}`;
  }
}

/** One sentence for an event. The state may be that of any revision from the event's own on. */
export function eventInWords(state: Workspace, event: LabelingEvent): string {
  const { type, data } = event;
  const name = 'person' in data ? personIn(state, data.person).name : '';

  switch (type) {
    case 'PersonAdded':
      return `${name} joined as ${data.role}.`;
    case 'PersonDeactivated':
      return `${name} was deactivated.`;
    case 'PersonReactivated':
      return `${name} was reactivated.`;
    case 'PersonWentAway':
      return `${name} ${data.cause === 'silent' ? 'fell silent, and is' : 'was marked'} away.`;
    case 'PersonReturned':
      return `${name} came back.`;
    case 'ExposureDeclared':
      return `${name} was declared exposed to ${counted(data.conversations.length, 'conversation')}.`;
    case 'JudgeLabelsStored':
      return (
        `The judge ${JSON.stringify(data.model)} had ${counted(data.labels.lines, 'label')} stored for ` +
        `${JSON.stringify(`${data.rubric}@${data.version}`)}, which was ${data.status}.`
      );
    case 'DatasetImported':
      if (data.rubric !== undefined) {
        return `A sample of ${counted(data.conclusions, 'run')} was stored for ${JSON.stringify(data.rubric)}.`;
      }
      return (
        `The dataset ${JSON.stringify(data.name)} was imported, with ` +
        `${counted(data.conversations, 'conversation')} and ${counted(data.conclusions, 'conclusion')}.`
      );
    case 'RulesChanged':
      return rulesInWords(data.rules);
    case 'BatchCreated':
      return batchCreation(state, data);
    case 'BatchCompleted':
      return `Batch ${data.batch} was completed.`;
    case 'BatchReopened':
      return `Batch ${data.batch} was reopened.`;
    case 'BatchClosed':
      return `Batch ${data.batch} was closed.`;
    case 'TaskCreated':
      return creation(state, data);
    case 'TaskWithdrawn':
      return `The ${taskInWords(taskAt(state, data))} was withdrawn: it is no longer needed.`;
    case 'ShortfallsOpened':
      return `A routing shortfall opened, as too few people may take: ${shortfalls(state, data)}.`;
    case 'ShortfallsCleared':
      return `A routing shortfall cleared: ${shortfalls(state, data)}.`;
    default:
      return leaseEventInWords(state, event);
  }
}
