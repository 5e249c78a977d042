import type { ComponentProps } from 'react';
import { isComposing } from '../../ui/keys.js';
import { MAX_TEXT_CHARACTERS } from '../page.js';

/** Moves to the task's next or previous text field, with the caret at its end. */
function moveFocus(from: HTMLElement, step: 1 | -1): void {
  const fields = [...document.querySelectorAll<HTMLTextAreaElement>('textarea.writing')];
  const field = fields[fields.findIndex((each) => each === from) + step];
  field?.focus();
  field?.setSelectionRange(field.value.length, field.value.length);
}

/** A text field that grows. Enter goes on to the next, and Backspace in an empty one goes back. */
export function Writing(props: ComponentProps<'textarea'>) {
  return (
    <textarea
      className="writing"
      dir="auto"
      rows={1}
      maxLength={MAX_TEXT_CHARACTERS}
      onKeyDown={(event) => {
        const field = event.currentTarget;
        const goesOn = event.key === 'Enter' && !event.shiftKey;
        const goesBack = event.key === 'Backspace' && field.value === '' && !event.repeat;
        if ((goesOn || goesBack) && !isComposing(event.nativeEvent)) {
          event.preventDefault();
          moveFocus(field, goesOn ? 1 : -1);
        }
      }}
      {...props}
    />
  );
}
