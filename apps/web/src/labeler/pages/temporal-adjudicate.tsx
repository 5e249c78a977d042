import type { Schemas } from '#libs/client';
import { Text } from '../../ui/text.js';
import type { FormProps, Page } from '../page.js';
import { Choices, type Option } from '../parts/choices.js';
import { Conversation } from '../parts/conversation.js';
import { Conclusion, Exhibit, Split } from '../parts/layout.js';

type Shown = Schemas['TemporalAdjudicateTask'];
type Given = Schemas['TemporalAdjudicateAnswer'];

const VERDICTS: Option<Given['verdict']>[] = [
  { value: 'match', label: 'Match', hint: 'The conversation supports this time' },
  { value: 'wrong-time', label: 'Wrong time', hint: 'Contradicted, or too broad to be of use' },
  { value: 'indeterminate', label: 'Indeterminate', hint: 'The conversation does not settle it' },
  { value: 'not-time-dependent', label: 'Not time-dependent', hint: 'It needs no time at all' },
];

function Form({ task, draft, onChange }: FormProps<Shown, Given>) {
  return (
    <Split
      subject={
        <>
          <Conclusion text={task.conclusion} />
          <div className="card">
            <Exhibit label="Stated time">
              <Text text={task.time} />
            </Exhibit>
          </div>
        </>
      }
      source={<Conversation title="Source conversation" messages={task.conversation} />}
    >
      <Choices
        legend="Does the conversation bear the stated time out?"
        options={VERDICTS}
        value={draft.verdict}
        onChoose={(verdict) => onChange({ verdict })}
      />
    </Split>
  );
}

export const page: Page<Shown, Given> = {
  kind: 'temporal.adjudicate',
  title: 'Check a stated time',
  Form,
  finish: ({ verdict }) => (verdict ? { verdict } : 'Choose a verdict first.'),
};
