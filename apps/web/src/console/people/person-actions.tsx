import type { Schemas } from '#libs/client';
import { api } from '../../session.js';
import { Field } from '../../ui/form.js';
import { Confirmed } from '../parts/confirmed.js';
import { linesOf, ReasonField } from '../parts/inputs.js';
import { nameOfBatch, useBatches, useDatasets, withId } from '../queries.js';
import type { Invitation } from './invitations.js';

type Person = Schemas['Person'];

function ExposureFields() {
  const datasets = useDatasets().data;
  return (
    <>
      <Field label="Dataset">
        <select name="dataset" required>
          {datasets?.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </Field>
      <Field label="Conversation ids" hint="One on each line. With none, the whole dataset.">
        <textarea name="conversations" rows={3} />
      </Field>
    </>
  );
}

function DeclareExposure({ id, name }: Person) {
  return (
    <Confirmed
      label="Declare exposure"
      title={`What has ${name} seen?`}
      consequence="They get no blind task on these conversations again, in any batch. This cannot be undone."
      send={(entered) => {
        const ids = linesOf(entered('conversations'));
        const body = { dataset: entered('dataset'), conversations: ids.length ? ids : undefined };
        return api.post('/api/people/{id}/exposures', { ...withId(id), body });
      }}
    >
      <ExposureFields />
    </Confirmed>
  );
}

function BatchField() {
  const batches = useBatches().data;
  return (
    <Field label="Batch">
      <select name="batch">
        <option value="">Every batch</option>
        {batches?.map((batch) => (
          <option key={batch.id} value={batch.id}>
            {nameOfBatch(batch)}
          </option>
        ))}
      </select>
    </Field>
  );
}

function RetractAnswers({ id, name }: Person) {
  return (
    <Confirmed
      label="Retract answers"
      title={`Retract the answers of ${name}?`}
      consequence="They stop counting, and their slots reopen for others. A complete batch opens again. This cannot be undone."
      send={(entered) => {
        const body = { reason: entered('reason'), batch: entered('batch') || undefined };
        return api.post('/api/people/{id}/retract', { ...withId(id), body });
      }}
    >
      <BatchField />
      <ReasonField />
    </Confirmed>
  );
}

interface PersonActionsProps {
  person: Person;
  onInvited: (invitation: Invitation) => void;
}

/** The way back in for somebody on the roster, who stays the same person. */
export function FreshLink({ person: { id, name, active }, onInvited }: PersonActionsProps) {
  const show = (invitation: Schemas['Invitation']) => onInvited({ ...invitation, name });

  return active ? (
    <Confirmed
      label="New link"
      title={`Replace the link of ${name}?`}
      consequence="Their present link stops working at once. Their answers and exposure stay."
      send={() => api.post('/api/people/{id}/token', withId(id)).then(show)}
    />
  ) : (
    <Confirmed
      label="Reactivate"
      title={`Reactivate ${name}?`}
      consequence="They get a new link, and keep the exposure that they had."
      send={() => api.post('/api/people/{id}/reactivate', withId(id)).then(show)}
    />
  );
}

export function PersonActions({ person, onInvited }: PersonActionsProps) {
  const { id, name, active, away } = person;
  const isLabeler = person.role === 'labeler';

  return (
    <div className="cluster">
      <FreshLink person={person} onInvited={onInvited} />
      {isLabeler && active && !away && (
        <Confirmed
          label="Mark away"
          title={`Mark ${name} as away?`}
          consequence="Others stop waiting for them, and the task that they hold is freed. It ends when they come back."
          send={() => api.post('/api/people/{id}/away', withId(id))}
        />
      )}
      {isLabeler && <DeclareExposure {...person} />}
      {isLabeler && <RetractAnswers {...person} />}
      {active && (
        <Confirmed
          label="Deactivate"
          title={`Deactivate ${name}?`}
          consequence="Their link stops working, and the task that they hold is freed. Their answers and exposure stay."
          send={() => api.post('/api/people/{id}/deactivate', withId(id))}
        />
      )}
    </div>
  );
}
