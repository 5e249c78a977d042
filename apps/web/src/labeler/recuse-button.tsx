import { useState } from 'react';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { Field, Form } from '../ui/form.js';

export function RecuseButton({ onRecuse }: { onRecuse: (reason: string) => void }) {
  const [isOpen, setIsOpen] = useState(false);
  const [reason, setReason] = useState('');

  function recuse() {
    setIsOpen(false);
    onRecuse(reason);
  }

  return (
    <>
      <Button look="quiet" shortcut="R" onPress={() => setIsOpen(true)}>
        Recuse
      </Button>
      {isOpen && (
        <Dialog title="Recuse from this task" onClose={() => setIsOpen(false)}>
          <Form onSubmit={recuse}>
            <p className="muted">
              It goes to somebody else, and never comes back to you. Do this if you know the source,
              or cannot read its language.
            </p>
            <Field label="Reason" hint="Operators and auditors can read it.">
              <input
                dir="auto"
                required
                pattern=".*\S.*"
                value={reason}
                onChange={(event) => setReason(event.target.value)}
              />
            </Field>
            <Button look="primary" type="submit">
              Recuse
            </Button>
          </Form>
        </Dialog>
      )}
    </>
  );
}
