import { conflict, notFound, type Person, type Workspace } from '#libs/protocol';

export function personNamed(state: Workspace, idOrName: string): Person {
  const byId = state.people.get(idOrName);
  const named = byId ? [byId] : [...state.people.values()].filter(({ name }) => name === idOrName);
  const [person] = named;

  if (!person) {
    throw notFound('person', idOrName);
  }
  if (named.length > 1) {
    throw conflict('ambiguous_name', `${named.length} people are called "${idOrName}": use an id.`);
  }
  return person;
}
