import { useRef } from 'react';
import type { Schemas } from '#libs/client';
import { Button } from '../../ui/button.js';
import { Field } from '../../ui/form.js';
import type { FormProps, Page } from '../page.js';
import { Conclusion } from '../parts/layout.js';
import { isBlank, withSpareRow } from '../parts/rows.js';
import { Writing } from '../parts/writing.js';

type Shown = Schemas['DecontextualityInterpretTask'];
type Given = Schemas['DecontextualityInterpretAnswer'];
type Reference = NonNullable<Given['unresolved']>[number];

const isEmpty = ({ term, missing }: Reference) => isBlank(term) && isBlank(missing);

/** Puts the marker at the caret, in place of the `replacing` characters before it. */
function insertMarker(field: HTMLTextAreaElement, replacing = 0): void {
  const start = field.selectionEnd - replacing;
  const space = /\S$/.test(field.value.slice(0, start)) ? ' ' : '';
  field.setRangeText(`${space}[GUESS]`, start, field.selectionEnd, 'end');
}

/** Brackets are hard to reach on many layouts, but each has a question mark. */
function expandAbbreviation(field: HTMLTextAreaElement, event: Event): void {
  const isTyped = event instanceof InputEvent && event.inputType === 'insertText';
  if (isTyped && /[?？؟]{2}$/.test(field.value.slice(0, field.selectionEnd))) {
    insertMarker(field, 2);
  }
}

function Form({ task, draft, onChange }: FormProps<Shown, Given>) {
  const restatement = useRef<HTMLTextAreaElement>(null);
  const rows = withSpareRow(draft.unresolved ?? [], { term: '', missing: '' }, isEmpty);
  const changeRow = (index: number, row: Reference) =>
    onChange({ ...draft, unresolved: rows.with(index, row) });

  function markGuess() {
    if (restatement.current) {
      insertMarker(restatement.current);
      restatement.current.focus();
      onChange({ ...draft, restatement: restatement.current.value });
    }
  }

  return (
    <>
      <Conclusion text={task.conclusion} />
      <div className="restatement">
        <Field label="Restate it, as specifically as it allows">
          <Writing
            ref={restatement}
            autoFocus
            rows={3}
            value={draft.restatement ?? ''}
            onChange={({ target, nativeEvent }) => {
              expandAbbreviation(target, nativeEvent);
              onChange({ ...draft, restatement: target.value });
            }}
          />
        </Field>
        <div className="spread">
          <span className="hint">
            Type <kbd>??</kbd> after each part that you had to guess.
          </span>
          <Button look="small" onPress={markGuess}>
            Insert [GUESS]
          </Button>
        </div>
      </div>
      <fieldset className="rows">
        <legend>What does it leave unresolved?</legend>
        {rows.map((row, index) => (
          <div className="reference" key={index}>
            <Writing
              aria-label={`Term ${index + 1}`}
              placeholder="term"
              value={row.term}
              onChange={({ target }) => changeRow(index, { ...row, term: target.value })}
            />
            <span aria-hidden>—</span>
            <Writing
              aria-label={`What is missing for term ${index + 1}`}
              placeholder="what’s missing"
              value={row.missing}
              onChange={({ target }) => changeRow(index, { ...row, missing: target.value })}
            />
          </div>
        ))}
        <p className="hint">
          Pronouns, unexplained names, pointers and unanchored times, if any. <kbd>Enter</kbd> goes
          to the next field.
        </p>
      </fieldset>
    </>
  );
}

export const page: Page<Shown, Given> = {
  kind: 'decontextuality.interpret',
  title: 'Interpret the conclusion',
  Form,
  finish({ restatement = '', unresolved = [] }) {
    const references = unresolved.filter((row) => !isEmpty(row));
    if (isBlank(restatement)) {
      return 'Restate the conclusion first.';
    }
    if (references.some(({ term }) => isBlank(term))) {
      return 'Name the term in each row that you have begun.';
    }
    return { restatement, unresolved: references };
  },
};
