import type { Schemas } from '#libs/client';
import { Text } from '../../ui/text.js';
import type { FormProps, Page } from '../page.js';
import { Choices, type Option } from '../parts/choices.js';
import { Exhibit, Split } from '../parts/layout.js';

type Shown = Schemas['RubricLabelTask'];
type Given = Schemas['RubricLabelAnswer'];

const MAX_LEVELS_WITH_KEYS = 9;

/** Keys go by position only where no level is a number, or pressing 1 could choose 0. */
function choicesOf(levels: Shown['levels']): {
  options: Option<Given['label']>[];
  hasKeys: boolean;
} {
  const options = levels.map((value) => ({ value, label: String(value) }));
  if (options.every(({ label }) => /^(\d|yes|no)$/.test(label))) {
    const keyed = options.map((each) => ({ ...each, shortcut: each.label[0]?.toUpperCase() }));
    return { options: keyed, hasKeys: true };
  }

  const areWords = levels.every((level) => typeof level === 'string');
  return { options, hasKeys: areWords && levels.length <= MAX_LEVELS_WITH_KEYS };
}

function Card({ label, text }: { label: string; text: string }) {
  return (
    <div className="card">
      <Exhibit label={label}>
        <Text text={text} />
      </Exhibit>
    </div>
  );
}

function Run({ input, outputs }: Pick<Shown, 'input' | 'outputs'>) {
  const labels = outputs.length > 1 ? ['First output', 'Second output'] : ['Output'];

  return (
    <div className="stack">
      {input !== null && <Card label="Input" text={input} />}
      <div className="side-by-side">
        {labels.map((label, position) => (
          <Card key={label} label={label} text={outputs[position] ?? ''} />
        ))}
      </div>
    </div>
  );
}

function Question({ question, criteria }: Pick<Shown, 'question' | 'criteria'>) {
  return (
    <>
      <div className="conclusion">
        <Exhibit label="Question">
          <Text text={question} />
        </Exhibit>
      </div>
      {criteria.length > 0 && (
        <Exhibit label="Criteria">
          <ul className="criteria">
            {criteria.map((criterion, position) => (
              <li key={position}>
                <Text text={criterion} />
              </li>
            ))}
          </ul>
        </Exhibit>
      )}
    </>
  );
}

function Form({ task, draft, onChange }: FormProps<Shown, Given>) {
  return (
    <Split
      subject={<Question question={task.question} criteria={task.criteria} />}
      source={<Run input={task.input} outputs={task.outputs} />}
    >
      <Choices
        legend="Your answer"
        {...choicesOf(task.levels)}
        value={draft.label}
        onChoose={(label) => onChange({ label })}
      />
    </Split>
  );
}

export const page: Page<Shown, Given> = {
  kind: 'rubric.label',
  title: 'Label a run',
  Form,
  finish: ({ label }) => (label === undefined ? 'Choose an answer first.' : { label }),
};
