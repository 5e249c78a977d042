import type { Schemas } from '#libs/client';
import { Text } from '../../ui/text.js';
import type { FormProps, Page } from '../page.js';
import { Choices, type Option } from '../parts/choices.js';
import { Conversation } from '../parts/conversation.js';
import { Conclusion, Exhibit, Split } from '../parts/layout.js';

type Shown = Schemas['DecontextualityAdjudicateTask'];
type Given = Schemas['DecontextualityAdjudicateAnswer'];

const VERDICTS: Option<Given['verdict']>[] = [
  { value: 'match', label: 'Match', hint: 'The same specific claim as the conversation' },
  { value: 'wrong-referent', label: 'Wrong referent', hint: 'Not the person or thing meant' },
  { value: 'wrong-claim', label: 'Wrong claim', hint: 'The right referents, but another fact' },
  { value: 'indeterminate', label: 'Indeterminate', hint: 'No definite reading, or several' },
];

function Interpretation({ restatement, unresolved }: Pick<Shown, 'restatement' | 'unresolved'>) {
  const pieces = restatement
    .split(/(\[GUESS\])/i)
    .map((piece, index) => (index % 2 ? <mark key={index}>{piece}</mark> : piece));

  return (
    <div className="card stack tight">
      <Exhibit label="Blind interpretation">
        <Text text={restatement}>{pieces}</Text>
      </Exhibit>
      <Exhibit label="Unresolved references">
        {unresolved.length === 0 && <p className="muted">None reported</p>}
        {unresolved.map(({ term, missing }, index) => (
          <p key={index} className="text">
            <bdi className="label">{term}</bdi> — <bdi>{missing}</bdi>
          </p>
        ))}
      </Exhibit>
    </div>
  );
}

function Form({ task, draft, onChange }: FormProps<Shown, Given>) {
  return (
    <Split
      subject={
        <>
          <Conclusion text={task.conclusion} />
          <Interpretation restatement={task.restatement} unresolved={task.unresolved} />
        </>
      }
      source={<Conversation title="Source conversation" messages={task.conversation} />}
    >
      <Choices
        legend="Does the interpretation say what the conversation says?"
        options={VERDICTS}
        value={draft.verdict}
        onChoose={(verdict) => onChange({ verdict })}
      />
    </Split>
  );
}

export const page: Page<Shown, Given> = {
  kind: 'decontextuality.adjudicate',
  title: 'Check an interpretation',
  Form,
  finish: ({ verdict }) => (verdict ? { verdict } : 'Choose a verdict first.'),
};
