import type { ComponentProps } from 'react';
import { useKey } from './keys.js';

interface ButtonProps extends Omit<ComponentProps<'button'>, 'onClick'> {
  look?: 'primary' | 'quiet' | 'small' | 'danger';
  onPress?: () => void;
  shortcut?: string;
  /** What to show in the shortcut's place while a text field has the focus. */
  shortcutWhileTyping?: string;
  /** Lets quick presses each count, as in paging. */
  repeats?: boolean;
}

export function Button({
  look,
  onPress,
  shortcut,
  shortcutWhileTyping,
  repeats = false,
  children,
  ...rest
}: ButtonProps) {
  useKey(rest.disabled ? undefined : shortcut, () => onPress?.(), !repeats);

  return (
    <button
      type="button"
      className={look}
      aria-keyshortcuts={shortcut}
      // The second click of a double click may land on the next task's button.
      onClick={(event) => (repeats || event.detail < 2 ? onPress?.() : event.preventDefault())}
      {...rest}
    >
      {children}
      {shortcut && (
        <kbd aria-hidden className={shortcutWhileTyping ? 'replaced' : 'suspended'}>
          {shortcut}
        </kbd>
      )}
      {shortcutWhileTyping && (
        <kbd aria-hidden className="while-typing">
          {shortcutWhileTyping}
        </kbd>
      )}
    </button>
  );
}
