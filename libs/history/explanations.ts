import { z } from 'zod';
import {
  type EventOf,
  fromRecord,
  LABELING_STREAM,
  type Recorded,
  type TaskAddress,
} from '#events';
import type { EventStore } from '#libs/event-store';
import {
  batchIn,
  chooseTask,
  conflict,
  notFound,
  type Obstacle,
  OBSTACLES,
  obstacleTo,
  type Person,
  refresh,
  reservingPair,
  type Task,
  type Workspace,
} from '#libs/protocol';
import { personNamed } from './people.js';
import { GROUNDS, taskInWords } from './wording.js';

export interface Question extends TaskAddress {
  /** A person's id or name. */
  person: string;
}

const subject = { person: z.string(), kind: z.string(), text: z.string() };

export const whyServedSchema = z
  .object({
    ...subject,
    revision: z.int().describe('The event that served it.'),
    at: z.string(),
    group: z.int(),
    ground: z.enum(Object.keys(GROUNDS)),
    exposes: z.array(z.string()),
  })
  .meta({ id: 'WhyServed' });

export const whyNotSchema = z
  .object({
    ...subject,
    obstacle: z.enum(Object.keys(OBSTACLES)).nullable().describe('Null if it is their next task.'),
  })
  .meta({ id: 'WhyNot' });

export type WhyServed = z.infer<typeof whyServedSchema>;
export type WhyNot = z.infer<typeof whyNotSchema>;

const GROUPS = {
  1: 'It is in the first serving group, and they had not seen its conversation.',
  2: 'They had not seen its conversation, and no interpretation or anchor was open to them.',
  3: 'No blind task was open to them, and the gate let it through.',
};

function subjectOf(state: Workspace, question: Question): { person: Person; task: Task } {
  const pair = batchIn(state, question.batch).pairs[question.pair];
  const task = pair?.tasks[question.task];

  if (!pair) {
    throw notFound('pair', String(question.pair));
  }
  if (!task) {
    throw notFound('task', String(question.task));
  }
  return { person: personNamed(state, question.person), task };
}

async function lastServing(store: EventStore, lease: string, revision: number) {
  let serving: Recorded<EventOf<'TaskServed'>> | undefined;

  for await (const page of store.read(LABELING_STREAM, { to: revision })) {
    for (const event of page.filter(({ data }) => data.includes(lease)).map(fromRecord)) {
      if (event.type === 'TaskServed' && event.data.lease === lease) {
        serving = event;
      }
    }
  }
  return serving;
}

/** Why a person last got a task, up to a revision. The state may be that of any later one. */
export async function whyServed(
  store: EventStore,
  state: Workspace,
  question: Question,
  revision: number,
): Promise<WhyServed> {
  const { person, task } = subjectOf(state, question);
  const lease = task.record.attempts.find((attempt) => attempt.person === person.id)?.lease;
  const serving = lease === undefined ? undefined : await lastServing(store, lease, revision);

  if (!serving) {
    throw conflict('not_served', `${person.name} had not been served the ${taskInWords(task)}.`);
  }

  const { ground, exposes } = serving.data;
  const { kind, group } = task.page;
  const text = `${person.name} got the ${taskInWords(task)} because ${GROUNDS[ground]}. ${GROUPS[group]}`;
  const { at } = serving;
  return { person: person.id, kind, text, revision: serving.revision, at, group, ground, exposes };
}

function particulars(state: Workspace, person: Person, task: Task, obstacle: Obstacle): string {
  const pair = obstacle === 'withheld' ? reservingPair(state, person, task) : undefined;
  if (pair) {
    const { criterion, conclusion_id } = pair.record;
    return `: ${criterion} of ${conclusion_id} (batch ${pair.batch.id}, pair ${pair.position})`;
  }

  const first = obstacle === 'behind_other_work' ? chooseTask(state, person) : undefined;
  const other = obstacle === 'busy' ? person.held : first;
  return other ? `: the ${taskInWords(other.task)}` : '';
}

/** Why asking in this state would not give a person a task. */
export function whyNot(state: Workspace, question: Question): WhyNot {
  refresh(state);
  const { person, task } = subjectOf(state, question);
  const obstacle = obstacleTo(state, person, task);
  const reason = obstacle
    ? OBSTACLES[obstacle] + particulars(state, person, task, obstacle)
    : 'would get it by asking now';

  const text = `The ${taskInWords(task)}: ${person.name} ${reason}.`;
  return { person: person.id, kind: task.page.kind, text, obstacle };
}
