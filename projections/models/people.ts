import type { Recorded, Role } from '#events';
import type { Queryable, Statement } from '#libs/database';
import { Table } from '../table.js';
import type { ReadModel } from './model.js';

export interface PersonRow {
  id: string;
  revision: number;
  name: string;
  role: Role;
  active: boolean;
  away: boolean;
  added_at: string;
}

const table = new Table<PersonRow>({
  name: 'people',
  columns: {
    id: 'text',
    revision: 'bigint',
    name: 'json',
    role: 'text',
    active: 'boolean',
    away: 'boolean',
    added_at: 'text',
  },
  key: ['id'],
});

export function addedPerson(event: Extract<Recorded, { type: 'PersonAdded' }>): PersonRow {
  const { person: id, name, role } = event.data;
  return {
    id,
    revision: event.revision,
    name,
    role,
    active: true,
    away: false,
    added_at: event.at,
  };
}

export function personChange(event: Recorded): (Partial<PersonRow> & { id: string }) | null {
  switch (event.type) {
    case 'PersonDeactivated':
    case 'PersonReactivated':
      return { id: event.data.person, active: event.type === 'PersonReactivated', away: false };
    case 'PersonWentAway':
    case 'PersonReturned':
      return { id: event.data.person, away: event.type === 'PersonWentAway' };
    default:
      return null;
  }
}

export const people: ReadModel = {
  tables: [table],
  project(generation) {
    const added: PersonRow[] = [];
    const updates: Statement[] = [];
    return {
      apply(event) {
        const change = personChange(event);
        if (change) {
          updates.push(table.update(generation, change));
        } else if (event.type === 'PersonAdded') {
          added.push(addedPerson(event));
        }
      },
      finish: () => [...table.insert(generation, added), ...updates],
    };
  },
};

export function selectPeople(database: Queryable): Promise<PersonRow[]> {
  return database.query('select * from read_people order by revision');
}
