import { useLayoutEffect } from 'react';
import type { Schemas } from '#libs/client';
import { Button } from '../../ui/button.js';
import type { FormProps, Page } from '../page.js';
import { Choices } from '../parts/choices.js';
import { Conversation } from '../parts/conversation.js';
import { Conclusion, Split } from '../parts/layout.js';
import { firstUnanswered, StepButtons, useSteps } from '../parts/steps.js';

type Shown = Schemas['TrivialityExecutionTask'];
type Given = Schemas['TrivialityExecutionAnswer'];

const ANSWERS = [
  { value: true, label: 'Yes', hint: 'It gives grounds for the whole conclusion' },
  { value: false, label: 'No', hint: 'Some of it would have to be made up' },
];

function Form({ task, draft, onChange }: FormProps<Shown, Given>) {
  const steps = useSteps(task.comparisons, draft.derivable);
  const { current, count } = steps;
  const comparison = task.comparisons[current];
  const labelFor = (key: string) =>
    ANSWERS.find(({ value }) => value === draft.derivable?.[key])?.label;

  useLayoutEffect(() => void scrollTo(0, 0), [current]);

  return (
    comparison && (
      <Split
        subject={<Conclusion text={task.conclusion} />}
        source={
          <Conversation
            title={`Conversation ${current + 1} of ${count}`}
            messages={comparison.conversation}
          />
        }
      >
        <Choices
          legend={`Could it have been derived from conversation ${current + 1}?`}
          options={ANSWERS}
          movesOn
          value={draft.derivable?.[comparison.key]}
          onChoose={(isDerivable, isSettled) => {
            onChange({ derivable: { ...draft.derivable, [comparison.key]: isDerivable } });
            if (isSettled) {
              steps.goAfter(current);
            }
          }}
        />
        <ol className="comparisons" aria-label="Your answers">
          {task.comparisons.map(({ key }, index) => (
            <li key={key}>
              <Button aria-current={index === current} onPress={() => steps.goTo(index)}>
                <span className="hint">{index + 1}</span> {labelFor(key) ?? '–'}
              </Button>
            </li>
          ))}
        </ol>
        <StepButtons {...steps} />
      </Split>
    )
  );
}

export const page: Page<Shown, Given> = {
  kind: 'triviality.execution',
  title: 'Compare with other conversations',
  Form,
  finish({ derivable = {} }, { comparisons }) {
    const open = firstUnanswered(comparisons, derivable);
    return open < 0 ? { derivable } : `Conversation ${open + 1} still needs an answer.`;
  },
};
