import { useRef } from 'react';
import { flushSync } from 'react-dom';
import type { Schemas } from '#libs/client';
import { Field } from '../../ui/form.js';
import { type FormProps, MAX_TEXT_CHARACTERS, type Page } from '../page.js';
import { Choices, type Option } from '../parts/choices.js';
import { Conclusion, Exhibit } from '../parts/layout.js';
import { isBlank } from '../parts/rows.js';
import { describeTime } from '../parts/stated-time.js';

type Shown = Schemas['TemporalAnchorTask'];
type Given = Schemas['TemporalAnchorAnswer'];
type Route = 'no' | 'stated' | 'cannot_tell';

const ROUTES: Option<Route>[] = [
  { value: 'no', label: 'No', hint: 'It holds whenever it is read' },
  {
    value: 'stated',
    label: 'Yes, and I can state the time',
    hint: 'From the wording and the timestamps',
  },
  { value: 'cannot_tell', label: 'Yes, but I cannot tell when', hint: 'Any time would be a guess' },
];

const TIME_FORMS =
  'A day (2025-04-18), a month (2025-04), a year (2025), a range (2025-04 to 2025-06) or free text';

function routeOf({ requires_time, cannot_tell }: Partial<Given>): Route | undefined {
  if (requires_time) {
    return cannot_tell ? 'cannot_tell' : 'stated';
  }
  return requires_time === false ? 'no' : undefined;
}

function Form({ task, draft, onChange }: FormProps<Shown, Given>) {
  const field = useRef<HTMLInputElement>(null);
  const time = draft.time ?? '';

  function choose(route: Route, isSettled: boolean) {
    // The field must exist before it can take the focus.
    flushSync(() =>
      onChange({ time, requires_time: route !== 'no', cannot_tell: route === 'cannot_tell' }),
    );
    if (isSettled) {
      field.current?.focus();
    }
  }

  return (
    <>
      <Conclusion text={task.conclusion} />
      <Exhibit label="Message timestamps">
        <ul className="timestamps">
          {[...new Set(task.timestamps)].map((timestamp) => (
            <li key={timestamp} dir="auto">
              {timestamp}
            </li>
          ))}
        </ul>
      </Exhibit>
      <Choices
        legend="To understand it, must you know when it was true?"
        options={ROUTES}
        value={routeOf(draft)}
        onChoose={choose}
      />
      {routeOf(draft) === 'stated' && (
        <Field label="When was it true?" hint={TIME_FORMS}>
          <span className="time-entry">
            <input
              ref={field}
              dir="auto"
              data-submits
              maxLength={MAX_TEXT_CHARACTERS}
              value={time}
              onChange={({ target }) => onChange({ ...draft, time: target.value })}
            />
            <output>{!isBlank(time) && describeTime(time)}</output>
          </span>
        </Field>
      )}
    </>
  );
}

export const page: Page<Shown, Given> = {
  kind: 'temporal.anchor',
  title: 'Place it in time',
  Form,
  finish(draft) {
    const time = draft.time?.trim();
    switch (routeOf(draft)) {
      case 'no':
        return { requires_time: false };
      case 'cannot_tell':
        return { requires_time: true, cannot_tell: true };
      case 'stated':
        return time ? { requires_time: true, time } : 'State the time first.';
      case undefined:
        return 'Choose an answer first.';
    }
  },
};
