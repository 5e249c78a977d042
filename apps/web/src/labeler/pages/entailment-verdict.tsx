import { useEffect, useRef } from 'react';
import type { Schemas } from '#libs/client';
import { Text } from '../../ui/text.js';
import type { FormProps, Page } from '../page.js';
import { Choices, type Option } from '../parts/choices.js';
import { Conversation } from '../parts/conversation.js';
import { Split } from '../parts/layout.js';
import { firstUnanswered, StepButtons, useSteps } from '../parts/steps.js';

type Shown = Schemas['EntailmentVerdictTask'];
type Given = Schemas['EntailmentVerdictAnswer'];

const STATUSES: Option<Given['statuses'][string]>[] = [
  { value: 'supported', label: 'Supported' },
  { value: 'unsupported', label: 'Unsupported' },
  { value: 'over-inferred', label: 'Over-inferred' },
];

function Form({ task, draft, onChange }: FormProps<Shown, Given>) {
  const steps = useSteps(task.claims, draft.statuses);
  const { current } = steps;
  const hasBegun = draft.statuses !== undefined;
  const list = useRef<HTMLOListElement>(null);

  useEffect(() => {
    // On a narrow screen the claims are below the evidence, which must be read first.
    if (hasBegun || current > 0) {
      list.current?.children[current]?.scrollIntoView({ block: 'nearest' });
    }
  }, [current, hasBegun]);

  return (
    <Split source={<Conversation title="Cited evidence" messages={task.evidence} />}>
      <div>
        <h2>Does the evidence support each claim?</h2>
        <p className="hint">Supported: all of it. Unsupported: none. Over-inferred: only a part.</p>
      </div>
      <ol className="claims" ref={list}>
        {task.claims.map(({ key, text }, index) => (
          <li key={key} className="card" aria-current={index === current}>
            <Choices
              legend={<Text text={text} />}
              look="row"
              options={STATUSES}
              hasKeys={index === current}
              value={draft.statuses?.[key]}
              onChoose={(status, isSettled) => {
                onChange({ statuses: { ...draft.statuses, [key]: status } });
                if (isSettled) {
                  steps.goAfter(index);
                }
              }}
            />
          </li>
        ))}
      </ol>
      <StepButtons {...steps} />
    </Split>
  );
}

export const page: Page<Shown, Given> = {
  kind: 'entailment.verdict',
  title: 'Check the claims',
  Form,
  finish({ statuses = {} }, { claims }) {
    const open = firstUnanswered(claims, statuses);
    return open < 0 ? { statuses } : `Claim ${open + 1} still needs a status.`;
  },
};
