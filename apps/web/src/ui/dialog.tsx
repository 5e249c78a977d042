import { type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { Button } from './button.js';
import { InDialog } from './keys.js';

interface DialogProps {
  title: string;
  onClose: () => void;
  look?: 'drawer';
  closeShortcut?: string;
  children: ReactNode;
}

/** Modal while it is mounted. It focuses its first field, and gives the focus back afterwards. */
export function Dialog({ title, onClose, look, closeShortcut, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();

  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>('input, textarea, select, [tabindex]')?.focus();
    return () => element?.close();
  }, []);

  return (
    <dialog
      ref={dialog}
      className={look}
      aria-labelledby={titleId}
      onCancel={(event) => {
        event.preventDefault();
        onClose();
      }}
    >
      <InDialog value>
        <div className="spread">
          <h2 id={titleId}>{title}</h2>
          <Button look="quiet" shortcut={closeShortcut} onPress={onClose}>
            {look === 'drawer' ? 'Close' : 'Cancel'}
          </Button>
        </div>
        {children}
      </InDialog>
    </dialog>
  );
}
