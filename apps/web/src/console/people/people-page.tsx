import { use, useState } from 'react';
import type { Schemas } from '#libs/client';
import { inWords } from '../../ui/format.js';
import { Loaded } from '../../ui/loaded.js';
import { Heading, Panel, Presence } from '../parts/layout.js';
import { IsOperator } from '../parts/role.js';
import { type Column, Table } from '../parts/table.js';
import { usePeople } from '../queries.js';
import { type Invitation, InviteForm, InviteLinks } from './invitations.js';
import { PersonActions } from './person-actions.js';

const COLUMNS: Column<Schemas['Person']>[] = [
  { title: 'Name', cell: ({ name }) => <bdi className="label">{name}</bdi> },
  { title: 'Role', cell: ({ role }) => inWords(role) },
  { title: 'Status', cell: (person) => <Presence {...person} /> },
];

export function PeoplePage() {
  const isOperator = use(IsOperator);
  const [invitations, setInvitations] = useState<Invitation[]>([]);

  function show(invitation: Invitation) {
    setInvitations((shown) => [...shown.filter(({ id }) => id !== invitation.id), invitation]);
    scrollTo(0, 0);
  }

  const actions: Column<Schemas['Person']> = {
    title: 'Actions',
    look: 'wide',
    cell: (person) => <PersonActions person={person} onInvited={show} />,
  };

  return (
    <>
      <Heading title="People" about="Each person has one role, and one link that signs them in." />
      {invitations.length > 0 && <InviteLinks invitations={invitations} />}
      {isOperator && <InviteForm onInvited={show} />}
      <Panel title="Roster">
        <Loaded query={usePeople()}>
          {(people) => (
            <Table
              label="People"
              rows={people}
              keyOf={({ id }) => id}
              columns={isOperator ? [...COLUMNS, actions] : COLUMNS}
              empty="Nobody has been invited yet."
            />
          )}
        </Loaded>
      </Panel>
    </>
  );
}
