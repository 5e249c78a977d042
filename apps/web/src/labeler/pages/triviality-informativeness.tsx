import type { Schemas } from '#libs/client';
import type { FormProps, Page } from '../page.js';
import { Choices } from '../parts/choices.js';
import { Conclusion } from '../parts/layout.js';

type Shown = Schemas['TrivialityInformativenessTask'];
type Given = Schemas['TrivialityInformativenessAnswer'];

const ANSWERS = [
  { value: true, label: 'Yes', hint: 'I would not assume this of just anybody' },
  { value: false, label: 'No', hint: 'It is true of nearly everyone, or says nothing of them' },
];

function Form({ task, draft, onChange }: FormProps<Shown, Given>) {
  return (
    <>
      <Conclusion text={task.conclusion} />
      <Choices
        legend="Does it tell you something about the user?"
        options={ANSWERS}
        value={draft.informative}
        onChoose={(informative) => onChange({ informative })}
      />
    </>
  );
}

export const page: Page<Shown, Given> = {
  kind: 'triviality.informativeness',
  title: 'Is it informative?',
  Form,
  finish: ({ informative }) =>
    informative === undefined ? 'Choose an answer first.' : { informative },
};
