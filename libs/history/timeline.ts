import { z } from 'zod';
import {
  type EventType,
  fromRecord,
  LABELING_STREAM,
  type LabelingEvent,
  type Recorded,
} from '#events';
import type { EventStore, ReadRange, StoredRecord } from '#libs/event-store';
import { type Bytes, InputError } from '#libs/files';
import { batchIn, emptyWorkspace, evolve, notFound, pairAt, type Workspace } from '#libs/protocol';
import { personNamed } from './people.js';
import { readHistory } from './read.js';
import { eventInWords } from './wording.js';

export const EVENT_TYPES = Object.keys({
  PersonAdded: true,
  PersonDeactivated: true,
  PersonReactivated: true,
  PersonWentAway: true,
  PersonReturned: true,
  ExposureDeclared: true,
  DatasetImported: true,
  JudgeLabelsStored: true,
  RulesChanged: true,
  BatchCreated: true,
  BatchCompleted: true,
  BatchReopened: true,
  BatchClosed: true,
  TaskCreated: true,
  TaskWithdrawn: true,
  ShortfallsOpened: true,
  ShortfallsCleared: true,
  TaskServed: true,
  LeaseExpired: true,
  LeaseRevoked: true,
  TaskDeferred: true,
  LabelerRecused: true,
  AnswerSubmitted: true,
  AnswerAmended: true,
  AnswerRetracted: true,
} satisfies Record<EventType, true>);

export const timelineEntrySchema = z
  .object({
    revision: z.int(),
    at: z.string(),
    type: z.string(),
    actor: z.string(),
    batch: z.string().nullable(),
    pair: z.int().nullable(),
    task: z.int().nullable(),
    person: z.string().nullable(),
    text: z.string().describe('The event in plain words.'),
  })
  .meta({ id: 'TimelineEntry' });

export type TimelineEntry = z.infer<typeof timelineEntrySchema>;

/** An event must match all that is given. */
export interface TimelineFilter {
  /** Events of no batch, such as those of the roster and the rules, bear on every batch. */
  batch?: string;
  pair?: number;
  conclusion?: string;
  /** A person's id or name. */
  person?: string;
  types?: string[];
}

/** A misspelt filter would otherwise give an empty timeline, as if nothing had happened. */
export function checkFilter(state: Workspace, filter: TimelineFilter): void {
  const { batch, pair, conclusion, person } = filter;
  const batches = batch === undefined ? [...state.batches.values()] : [batchIn(state, batch)];

  if (pair !== undefined && !batches.some(({ pairs }) => pairs[pair])) {
    throw notFound('pair', String(pair));
  }
  if (
    conclusion !== undefined &&
    !batches.some(({ pairs }) => pairs.some(({ record }) => record.conclusion_id === conclusion))
  ) {
    throw notFound('conclusion', conclusion);
  }
  if (person !== undefined) {
    personNamed(state, person);
  }
}

function isPersonIn(state: Workspace, { data }: LabelingEvent, person: string): boolean {
  return (
    'person' in data && (data.person === person || state.people.get(data.person)?.name === person)
  );
}

/** The event as far as it is about the filter's pairs: a shortfall event may name many others. */
function narrowed(state: Workspace, event: Recorded, filter: TimelineFilter): Recorded | undefined {
  const { pair, conclusion } = filter;
  if (pair === undefined && conclusion === undefined) {
    return event;
  }

  const matches = (address: { batch: string; pair: number }) =>
    (pair === undefined || address.pair === pair) &&
    (conclusion === undefined || pairAt(state, address).record.conclusion_id === conclusion);

  if (event.type === 'ShortfallsOpened' || event.type === 'ShortfallsCleared') {
    const { batch } = event.data;
    const tasks = event.data.tasks.filter((position) => matches({ batch, ...position }));
    return tasks.length > 0 ? { ...event, data: { batch, tasks } } : undefined;
  }
  return 'pair' in event.data && matches(event.data) ? event : undefined;
}

/** The event's entry, if the filter lets it through. The state must have seen the event. */
function timelineEntry(
  state: Workspace,
  event: Recorded,
  filter: TimelineFilter,
): TimelineEntry | undefined {
  const { revision, at, type, actor, data } = event;
  const batch = 'batch' in data ? data.batch : null;

  if (filter.types && !filter.types.includes(type)) {
    return undefined;
  }
  if (filter.batch !== undefined && batch !== null && batch !== filter.batch) {
    return undefined;
  }
  if (filter.person !== undefined && !isPersonIn(state, event, filter.person)) {
    return undefined;
  }

  const shown = narrowed(state, event, filter);
  return (
    shown && {
      revision,
      at,
      type,
      actor,
      batch,
      pair: 'pair' in data ? data.pair : null,
      task: 'task' in data ? data.task : null,
      person: 'person' in data ? data.person : null,
      text: eventInWords(state, shown),
    }
  );
}

/** Passes over most events of a long log without parsing them. */
function mayMatch({ type, data }: StoredRecord, { types, pair }: TimelineFilter): boolean {
  return (types?.includes(type) ?? true) && (pair === undefined || data.includes(`"pair":${pair}`));
}

/** The first matching entries in a range of the stored log. */
export async function readTimeline(
  store: EventStore,
  state: Workspace,
  filter: TimelineFilter,
  { limit, ...range }: ReadRange & { limit: number },
): Promise<TimelineEntry[]> {
  const entries: TimelineEntry[] = [];

  for await (const page of store.read(LABELING_STREAM, range)) {
    for (const record of page) {
      const entry = mayMatch(record, filter) && timelineEntry(state, fromRecord(record), filter);
      if (entry && entries.push(entry) === limit) {
        return entries;
      }
    }
  }

  return entries;
}

/** The timeline of a history file, in pages. The chain is verified on the way. */
export async function* timelineOfFile(
  bytes: Bytes,
  filter: TimelineFilter,
): AsyncGenerator<TimelineEntry[]> {
  const unknown = filter.types?.find((type) => !EVENT_TYPES.includes(type));
  if (unknown !== undefined) {
    throw new InputError(`"${unknown}" is none of the event types: ${EVENT_TYPES.join(', ')}.`);
  }

  const state = emptyWorkspace();

  for await (const page of readHistory(bytes)) {
    const entries: TimelineEntry[] = [];

    for (const { event, sample } of page) {
      evolve(state, event, event.at, sample);
      const entry = timelineEntry(state, event, filter);
      if (entry) {
        entries.push(entry);
      }
    }
    yield entries;
  }

  checkFilter(state, filter);
}
