import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { Schemas } from '#libs/client';
import { api } from '../../session.js';
import { Button } from '../../ui/button.js';
import { Field, Form } from '../../ui/form.js';
import { linesOf } from '../parts/inputs.js';
import { Failure, Panel } from '../parts/layout.js';
import { useCommand } from '../queries.js';
import { Namesakes, namesakesOf } from './namesakes.js';

export type Invitation = Schemas['Invitation'] & { name: string };

type Person = Schemas['Person'];

/** A name that the roster already has, which waits for the operator's decision. */
interface HeldName {
  name: string;
  role: Person['role'];
  people: Person[];
}

export function InviteForm({ onInvited }: { onInvited: (invitation: Invitation) => void }) {
  const [names, setNames] = useState('');
  const [held, setHeld] = useState<HeldName | null>(null);

  // Each name leaves the field once it is done, so that trying again invites nobody twice.
  function finishFirstName(invitation: Invitation) {
    onInvited(invitation);
    setNames((text) => linesOf(text).slice(1).join('\n'));
    setHeld(null);
  }

  async function addPerson(name: string, role: Person['role']) {
    finishFirstName({ name, ...(await api.post('/api/people', { body: { name, role } })) });
  }

  const invite = useCommand(async (role: Person['role']) => {
    for (const name of linesOf(names)) {
      // Read anew for each name, as the same list or another operator may just have added it.
      const people = namesakesOf(name, await api.get('/api/people'));
      if (people.length > 0) {
        return setHeld({ name, role, people });
      }
      await addPerson(name, role);
    }
  });

  return (
    <Panel title="Invite">
      <Form onSubmit={(entered) => invite.mutate(entered('role') as Person['role'])}>
        <div className="fields">
          <Field label="Names" hint="One on each line.">
            <textarea
              dir="auto"
              rows={3}
              required
              readOnly={invite.isPending}
              value={names}
              onChange={({ target }) => {
                setNames(target.value);
                setHeld(null);
              }}
            />
          </Field>
          <Field label="Role" hint="Operators and auditors see everything, so they cannot label.">
            <select name="role" onChange={() => setHeld(null)}>
              <option value="labeler">Labeler</option>
              <option value="auditor">Auditor (read-only)</option>
              <option value="operator">Operator</option>
            </select>
          </Field>
        </div>
        <Failure error={invite.error} />
        <Button look="primary" type="submit" disabled={invite.isPending}>
          Make invite links
        </Button>
      </Form>
      {held && (
        <Namesakes
          {...held}
          onInvited={finishFirstName}
          inviteAnother={() => addPerson(held.name, held.role)}
        />
      )}
    </Panel>
  );
}

function InviteLink({ name, invite_url: link }: Invitation) {
  const copy = useMutation({ mutationFn: () => navigator.clipboard.writeText(link) });

  return (
    <li className="invitation">
      <bdi className="label">{name}</bdi>
      <input
        readOnly
        aria-label={`Invite link for ${name}`}
        value={link}
        onFocus={({ target }) => target.select()}
      />
      {/* A page on plain HTTP has no clipboard. */}
      {isSecureContext && (
        <Button onPress={() => copy.mutate()}>{copy.isSuccess ? 'Copied' : 'Copy'}</Button>
      )}
    </li>
  );
}

export function InviteLinks({ invitations }: { invitations: Invitation[] }) {
  return (
    <Panel
      title="Invite links"
      about="Shown only now. Send each to its owner alone: whoever has a link is that person."
    >
      <ul className="stack tight">
        {invitations.map((invitation) => (
          <InviteLink key={invitation.token} {...invitation} />
        ))}
      </ul>
    </Panel>
  );
}
