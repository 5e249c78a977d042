import type { EventData } from '#events';
import { addTo, setMembership } from './collections.js';
import { announceChange } from './refresh.js';
import { type Person, personIn, type Workspace } from './state.js';

export function announceOutlook(state: Workspace): void {
  for (const queue of state.queues.values()) {
    queue.outlookChanged();
  }
}

export function addPerson(state: Workspace, added: EventData['PersonAdded'], at: string): void {
  state.people.set(added.person, {
    id: added.person,
    name: added.name,
    role: added.role,
    active: false,
    away: false,
    exposures: new Set(),
    held: null,
    latestAnswer: null,
    latestAnswerGivenAway: false,
    deferred: new Set(),
    lastActedAt: at,
  });
  setActive(state, added.person, true, at);
}

export function setActive(state: Workspace, id: string, active: boolean, at: string): void {
  const person = personIn(state, id);
  person.active = active;
  if (person.role !== 'labeler') {
    return;
  }

  setMembership(state.activeLabelers, person, active);
  state.queues.delete(person);
  changePresence(state, id, true, at);
  // One more labeler can only clear shortfalls; one fewer can open them on any unresolved pair.
  for (const batch of state.openBatches) {
    for (const pair of active ? batch.withShortfall : batch.unresolved) {
      state.unreviewed.add(pair);
    }
  }
}

export function changePresence(state: Workspace, id: string, present: boolean, at: string): void {
  const person = personIn(state, id);
  person.away = !present;
  if (present) {
    person.lastActedAt = at;
  }
  announceOutlook(state);
}

export function expose(state: Workspace, person: Person, conversations: string[]): void {
  for (const conversation of conversations) {
    if (person.exposures.has(conversation)) {
      continue;
    }
    person.exposures.add(conversation);
    addTo(state.exposedPeople, conversation, person);
    state.queues.get(person)?.exposed(conversation);
    announceChange(state, conversation);
    for (const pair of state.unsettled.get(conversation) ?? []) {
      state.unreviewed.add(pair);
    }
  }
}
