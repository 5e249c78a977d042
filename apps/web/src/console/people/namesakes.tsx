import type { Schemas } from '#libs/client';
import { Notice } from '../../ui/notice.js';
import { Confirmed } from '../parts/confirmed.js';
import { Presence } from '../parts/layout.js';
import type { Invitation } from './invitations.js';
import { FreshLink } from './person-actions.js';

type Person = Schemas['Person'];

const names = new Intl.Collator('en', { sensitivity: 'base', ignorePunctuation: true });

/** Case, accents, spaces and punctuation do not tell two people apart. */
export function namesakesOf(name: string, people: Person[]): Person[] {
  return people.filter((person) => names.compare(person.name, name) === 0);
}

interface NamesakesProps {
  name: string;
  people: Person[];
  onInvited: (invitation: Invitation) => void;
  inviteAnother: () => Promise<void>;
}

export function Namesakes({ name, people, onInvited, inviteAnother }: NamesakesProps) {
  return (
    <Notice tone="warn">
      <div className="stack tight">
        <p>
          <bdi className="label">{name}</bdi> is already on the roster, and was not invited. As a
          second person, they could be given blind tasks on conversations that they have seen.
        </p>
        {people.map((person) => (
          <div key={person.id} className="cluster">
            <span>
              <bdi>{person.name}</bdi>, {person.role}
            </span>
            <Presence {...person} />
            <FreshLink person={person} onInvited={onInvited} />
          </div>
        ))}
        <div className="cluster">
          <Confirmed
            label="Invite a different person"
            title={`Is this another ${name}?`}
            consequence="They start with no exposure and no answers, and may check the work of their namesake. Go on only if they are two people."
            send={inviteAnother}
          />
        </div>
      </div>
    </Notice>
  );
}
