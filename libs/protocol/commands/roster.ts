import { chunk } from 'es-toolkit/array/chunk';
import type { EventOf, LabelingEvent } from '#events';
import { isBlind } from '../criteria/index.js';
import { conflict } from '../refusal.js';
import { leaseAddress, revocation } from '../workspace/addresses.js';
import { type Lease, type Person, personIn, type Workspace } from '../workspace/state.js';
import type { CommandData } from './command.js';

const MAX_CONVERSATIONS_PER_EVENT = 5000;

// A lease always ends before the event that makes it untenable, so that the log is sound at every
// point at which a long command could be cut into two appends.

export function labelerIn(state: Workspace, id: string): Person {
  const person = personIn(state, id);
  if (person.role !== 'labeler') {
    throw conflict('not_a_labeler', `${person.name} is not a labeler.`);
  }
  return person;
}

function expiry(lease: Lease, cause: 'idle' | 'away'): EventOf<'LeaseExpired'> {
  return { type: 'LeaseExpired', data: { ...leaseAddress(lease), cause } };
}

function goingAway(person: Person, cause: 'silent' | 'operator'): LabelingEvent[] {
  return [
    ...(person.held ? [expiry(person.held, 'away')] : []),
    { type: 'PersonWentAway', data: { person: person.id, cause } },
  ];
}

export function deactivate(person: Person): LabelingEvent[] {
  if (!person.active) {
    return [];
  }
  return [
    ...(person.held ? [revocation(person.held, 'deactivated')] : []),
    { type: 'PersonDeactivated', data: { person: person.id } },
  ];
}

export function reactivate(person: Person): LabelingEvent[] {
  return person.active ? [] : [{ type: 'PersonReactivated', data: { person: person.id } }];
}

export function markAway(person: Person): LabelingEvent[] {
  return person.away || !person.active ? [] : goingAway(person, 'operator');
}

export function markPresent(person: Person): LabelingEvent[] {
  return person.away ? [{ type: 'PersonReturned', data: { person: person.id } }] : [];
}

export function declareExposure(person: Person, conversations: string[]): LabelingEvent[] {
  const unseen = [...new Set(conversations)].filter((each) => !person.exposures.has(each));
  const { held } = person;
  const spoilsLease =
    held && isBlind(held.task.page) && unseen.includes(held.task.pair.record.conversation);
  return [
    ...(spoilsLease ? [revocation(held, 'exposed')] : []),
    ...chunk(unseen, MAX_CONVERSATIONS_PER_EVENT).map((part): LabelingEvent => ({
      type: 'ExposureDeclared',
      data: { person: person.id, conversations: part },
    })),
  ];
}

export function passTime(
  state: Workspace,
  { lastSeenMs, leaseIdleMs, awayAfterMs }: CommandData['PassTime'],
  now: string,
): LabelingEvent[] {
  return [...state.activeLabelers].flatMap((person) => {
    const silentMs =
      Date.parse(now) - Math.max(lastSeenMs(person.id), Date.parse(person.lastActedAt));
    if (!person.away && silentMs >= awayAfterMs) {
      return goingAway(person, 'silent');
    }
    return person.held && silentMs >= leaseIdleMs ? [expiry(person.held, 'idle')] : [];
  });
}
