import { useMutation, useQuery } from '@tanstack/react-query';
import { isEqual } from 'es-toolkit/predicate';
import { useState } from 'react';
import { Link, useLocation } from 'wouter';
import type { Schemas } from '#libs/client';
import { api } from '../../session.js';
import { Button } from '../../ui/button.js';
import { Field, Form } from '../../ui/form.js';
import { Loaded } from '../../ui/loaded.js';
import { Notice } from '../../ui/notice.js';
import { Checkboxes } from '../parts/inputs.js';
import { Failure, Heading, Panel, Revealed } from '../parts/layout.js';
import { useCommand, useDatasets } from '../queries.js';
import { GuideFields } from './guide-fields.js';
import { LeaveOutField, PilotFields } from './pilot-fields.js';
import { Plan } from './plan.js';
import { batchRequestOf, sampleRequestOf, type Settings, type SettingsProps } from './settings.js';

type Dataset = Schemas['Dataset'];

function SampleFields({ settings, onChange, datasets }: SettingsProps & { datasets: Dataset[] }) {
  const bound = (field: 'name' | 'n' | 'responses' | 'seed') => ({
    value: settings[field],
    onChange: (event: { target: { value: string } }) => onChange({ [field]: event.target.value }),
  });

  return (
    <>
      <div className="fields">
        <Field label="Name">
          <input dir="auto" maxLength={200} placeholder="Optional" {...bound('name')} />
        </Field>
        <Field label="Dataset">
          <select
            value={settings.dataset}
            onChange={({ target }) => onChange({ dataset: target.value, leaveOut: [] })}
          >
            {datasets.map(({ id, name }) => (
              <option key={id} value={id}>
                {name} ({id})
              </option>
            ))}
          </select>
        </Field>
      </div>
      <div className="fields">
        <Field label="Sample size" hint="Judge passes, and as many failures, for each criterion.">
          <input type="number" min={1} required {...bound('n')} />
        </Field>
        <Field label="Labelers for each task" hint="With one, agreement cannot be measured.">
          <select {...bound('responses')}>
            <option>1</option>
            <option>2</option>
            <option>3</option>
          </select>
        </Field>
        <Field label="Seed" hint="The same seed draws the same sample.">
          <input type="number" required {...bound('seed')} />
        </Field>
      </div>
    </>
  );
}

function BatchForm({ datasets, guides }: { datasets: Dataset[]; guides: Map<string, string> }) {
  const [, navigate] = useLocation();
  const [settings, setSettings] = useState<Settings>({
    name: '',
    dataset: '',
    n: '25',
    responses: '2',
    seed: '1',
    criteria: [...guides.keys()],
    pilotSize: '',
    pilotConversations: '',
    leaveOut: [],
    guides: {},
  });
  const shown = { ...settings, dataset: settings.dataset || (datasets.at(-1)?.id ?? '') };
  const fields: SettingsProps = {
    settings: shown,
    onChange: (change) => setSettings({ ...shown, ...change }),
  };

  const plan = useMutation({
    mutationFn: (body: Schemas['BatchBody']) => api.post('/api/batches/plan', { body }),
  });
  const start = useCommand(
    () => api.post('/api/batches', { body: batchRequestOf(shown) }),
    ({ id }) => navigate(`/batches/${id}`),
  );
  const currentPlan = isEqual(plan.variables, sampleRequestOf(shown)) ? plan.data : undefined;

  return (
    <>
      <Panel title="Sample">
        <Form onSubmit={() => plan.mutate(sampleRequestOf(shown))}>
          <SampleFields {...fields} datasets={datasets} />
          <Checkboxes
            label="Criteria"
            options={[...guides.keys()]}
            values={settings.criteria}
            onChange={(criteria) => fields.onChange({ criteria })}
          />
          <LeaveOutField {...fields} />
          <PilotFields {...fields} />
          <GuideFields {...fields} defaults={guides} />
          <Failure error={plan.error} />
          <Button
            look={currentPlan ? undefined : 'primary'}
            type="submit"
            disabled={plan.isPending}
          >
            See the plan
          </Button>
        </Form>
      </Panel>
      {currentPlan && (
        <Revealed>
          <Plan plan={currentPlan}>
            <Failure error={start.error} />
            <Button look="primary" disabled={start.isPending} onPress={() => start.mutate()}>
              Start the batch
            </Button>
          </Plan>
        </Revealed>
      )}
    </>
  );
}

export function NewBatchPage() {
  const datasets = useDatasets();
  const guides = useQuery({
    queryKey: ['default-guides'],
    queryFn: async () => {
      const defaults = await api.get('/api/guides');
      return new Map(defaults.map(({ criterion, guide }) => [criterion, guide]));
    },
    staleTime: 'static',
  });

  return (
    <>
      <Heading title="New batch" about="See the plan first: what a labeler has seen stays seen." />
      <Loaded query={datasets}>
        {(imported) =>
          imported.length === 0 ? (
            <Notice>
              There is nothing to sample from yet. <Link href="/datasets">Add a dataset</Link>.
            </Notice>
          ) : (
            <Loaded query={guides}>
              {(defaults) => <BatchForm datasets={imported} guides={defaults} />}
            </Loaded>
          )
        }
      </Loaded>
    </>
  );
}
