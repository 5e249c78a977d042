import { useQueries } from '@tanstack/react-query';
import { Field } from '../../ui/form.js';
import { Checkboxes } from '../parts/inputs.js';
import { batchQuery, nameOfBatch, useBatches } from '../queries.js';
import type { SettingsProps } from './settings.js';

function usePilotsOn(dataset: string) {
  const batches = useBatches().data?.filter((batch) => batch.dataset === dataset) ?? [];
  return useQueries({ queries: batches.map(({ id }) => batchQuery(id)) }).flatMap(({ data }) =>
    data?.sampling.pilot ? [data] : [],
  );
}

export function LeaveOutField({ settings, onChange }: SettingsProps) {
  const names = new Map(usePilotsOn(settings.dataset).map((each) => [each.id, nameOfBatch(each)]));

  return (
    names.size > 0 && (
      <Checkboxes
        label="Leave out the conversations of these pilots"
        options={[...names.keys()]}
        nameOf={(id) => names.get(id) ?? id}
        values={settings.leaveOut}
        onChange={(leaveOut) => onChange({ leaveOut })}
      />
    )
  );
}

export function PilotFields({ settings, onChange }: SettingsProps) {
  return (
    <details>
      <summary>Make it a pilot</summary>
      <p className="hint">
        A pilot tries the guides on a few conversations, which later batches can leave out. Your
        labelers stay blind to the rest.
      </p>
      <div className="fields">
        <Field label="Number of conversations" hint="The seed chooses them.">
          <input
            type="number"
            min={1}
            value={settings.pilotSize}
            onChange={({ target }) => onChange({ pilotSize: target.value, pilotConversations: '' })}
          />
        </Field>
        <Field label="Or their ids" hint="One on each line.">
          <textarea
            rows={2}
            value={settings.pilotConversations}
            onChange={({ target }) => onChange({ pilotConversations: target.value, pilotSize: '' })}
          />
        </Field>
      </div>
    </details>
  );
}
