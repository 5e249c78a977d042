import { type ComponentProps, type ReactNode, useState } from 'react';
import { Button } from '../../ui/button.js';
import { Dialog } from '../../ui/dialog.js';
import { type Entered, Form } from '../../ui/form.js';
import { useCommand } from '../queries.js';
import { Failure } from './layout.js';

interface ConfirmationProps {
  label: string;
  title: string;
  /** What will happen, and whether it can be undone. */
  consequence: string;
  send: (entered: Entered) => Promise<unknown>;
  children?: ReactNode;
}

function Confirmation(props: ConfirmationProps & { onClose: () => void }) {
  const { label, title, consequence, send, children, onClose } = props;
  const command = useCommand(send, onClose);

  return (
    <Dialog title={title} onClose={onClose}>
      <Form onSubmit={command.mutate}>
        <p className="muted">{consequence}</p>
        {children}
        <Failure error={command.error} />
        <Button look="primary" type="submit" disabled={command.isPending}>
          {label}
        </Button>
      </Form>
    </Dialog>
  );
}

/** A button whose command is sent only after a dialog has said what it does. */
export function Confirmed({
  look = 'small',
  ...props
}: ConfirmationProps & Pick<ComponentProps<typeof Button>, 'look'>) {
  const [isOpen, setIsOpen] = useState(false);

  return (
    <>
      <Button look={look} onPress={() => setIsOpen(true)}>
        {props.label}
      </Button>
      {isOpen && <Confirmation {...props} onClose={() => setIsOpen(false)} />}
    </>
  );
}
