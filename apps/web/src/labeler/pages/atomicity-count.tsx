import { range } from 'es-toolkit/math';
import { useRef } from 'react';
import type { Schemas } from '#libs/client';
import { useKey } from '../../ui/keys.js';
import type { FormProps, Page } from '../page.js';
import { Choices } from '../parts/choices.js';
import { Conclusion } from '../parts/layout.js';

type Shown = Schemas['AtomicityCountTask'];
type Given = Schemas['AtomicityCountAnswer'];

const DIGITS = range(10).map((value) => ({ value, label: `${value}`, shortcut: `${value}` }));

function Form({ task, draft, onChange }: FormProps<Shown, Given>) {
  const field = useRef<HTMLInputElement>(null);
  useKey('M', () => field.current?.select());

  return (
    <>
      <Conclusion text={task.conclusion} />
      <Choices
        legend="How many distinct core claims does it make?"
        look="digits"
        options={DIGITS}
        value={draft.count}
        onChoose={(count) => onChange({ count })}
      />
      <label className="cluster hint">
        Press a digit, or <kbd>M</kbd> to type a larger number:
        <input
          ref={field}
          className="short"
          type="number"
          min={0}
          data-submits
          value={draft.count ?? ''}
          onChange={({ target }) => onChange(target.value ? { count: target.valueAsNumber } : {})}
        />
      </label>
    </>
  );
}

export const page: Page<Shown, Given> = {
  kind: 'atomicity.count',
  title: 'Count the claims',
  Form,
  finish: ({ count = -1 }) =>
    Number.isSafeInteger(count) && count >= 0 ? { count } : 'Give a whole number first.',
};
