import type { Schemas } from '#libs/client';
import type { FormProps, Page } from '../page.js';
import { Conclusion } from '../parts/layout.js';
import { isBlank, withSpareRow } from '../parts/rows.js';
import { Writing } from '../parts/writing.js';

type Shown = Schemas['EntailmentSplitTask'];
type Given = Schemas['EntailmentSplitAnswer'];

function Form({ task, draft, onChange }: FormProps<Shown, Given>) {
  const rows = withSpareRow(draft.claims ?? [], '', isBlank);

  // A list that is pasted in one piece would otherwise count as one claim.
  const changeRow = (index: number, text: string) =>
    onChange({ claims: rows.toSpliced(index, 1, ...text.split('\n')) });

  return (
    <>
      <Conclusion text={task.conclusion} />
      <fieldset className="rows">
        <legend>Write each claim that could be checked by itself</legend>
        {rows.map((claim, index) => (
          <div className="numbered" key={index}>
            <span aria-hidden>{index + 1}</span>
            <Writing
              aria-label={`Claim ${index + 1}`}
              placeholder={index === 0 ? 'A claim' : 'Another claim, if there is one'}
              autoFocus={index === 0}
              value={claim}
              onChange={({ target }) => changeRow(index, target.value)}
            />
          </div>
        ))}
        <p className="hint">
          <kbd>Enter</kbd> starts the next claim. Empty rows do not count.
        </p>
      </fieldset>
    </>
  );
}

export const page: Page<Shown, Given> = {
  kind: 'entailment.split',
  title: 'Split it into claims',
  Form,
  finish(draft) {
    const claims = (draft.claims ?? []).filter((claim) => !isBlank(claim));
    return claims.length > 0 ? { claims } : 'Write at least one claim first.';
  },
};
