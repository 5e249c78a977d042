import { useQuery } from '@tanstack/react-query';
import { isEqual } from 'es-toolkit/predicate';
import { use, useState } from 'react';
import type { Schemas } from '#libs/client';
import { api } from '../../session.js';
import { Button } from '../../ui/button.js';
import { Form } from '../../ui/form.js';
import { inWords } from '../../ui/format.js';
import { Loaded } from '../../ui/loaded.js';
import { Notice } from '../../ui/notice.js';
import { Failure, Heading, Panel, Revealed } from '../parts/layout.js';
import { IsOperator } from '../parts/role.js';
import { useCommand } from '../queries.js';
import { RuleEffects } from './rule-effects.js';
import { draftOf, type RuleDraft, RuleFields, rulesOf } from './rule-fields.js';

function ReprojectionProgress() {
  const { data } = useQuery({
    queryKey: ['reprojection'],
    queryFn: () => api.get('/api/reprojections/latest'),
    refetchInterval: 500,
    gcTime: 0,
  });
  return (
    <label className="field">
      <span className="hint">{inWords(data?.phase ?? 'starting')}…</span>
      <progress value={data?.status === 'running' ? data.progress : 0} />
    </label>
  );
}

function RuleChange({ current }: { current: Schemas['RuleSet'] }) {
  const isOperator = use(IsOperator);
  const [edited, setEdited] = useState<RuleDraft | null>(null);
  const draft = edited ?? draftOf(current);
  const rules = rulesOf(draft);

  const reproject = useCommand((body: Schemas['ReprojectionBody']) =>
    api.post('/api/reprojections', { body }),
  );
  // Only the rules that were previewed can be applied.
  const effects = isEqual(reproject.variables?.rules, rules) ? reproject.data : undefined;

  return (
    <>
      <Panel
        title="Pass conditions"
        about="They hold for people and the judge alike, in every batch."
      >
        <Form onSubmit={() => reproject.mutate({ rules, apply: false })}>
          <fieldset className="stack" disabled={!isOperator || reproject.isPending}>
            <RuleFields draft={draft} onChange={setEdited} />
            {isOperator && <Button type="submit">Preview the change</Button>}
          </fieldset>
          {reproject.isPending && <ReprojectionProgress />}
          <Failure error={reproject.error} />
        </Form>
      </Panel>
      {effects && (
        <Revealed>
          <Panel title={effects.applied ? 'What has changed' : 'What would change'}>
            {effects.applied && <Notice tone="good">These rules are now in force.</Notice>}
            <RuleEffects effects={effects} />
            {!effects.applied && (
              <Button look="primary" onPress={() => reproject.mutate({ rules, apply: true })}>
                Apply these rules
              </Button>
            )}
          </Panel>
        </Revealed>
      )}
    </>
  );
}

export function RulesPage() {
  const rules = useQuery({ queryKey: ['rules'], queryFn: () => api.get('/api/rules') });

  return (
    <>
      <Heading
        title="Rules"
        about="Verdicts are derived from answers, so a rule can be fixed without labeling again."
      />
      <Loaded query={rules}>{(current) => <RuleChange current={current} />}</Loaded>
    </>
  );
}
