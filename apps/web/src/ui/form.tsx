import type { ReactNode } from 'react';

/** Gives the trimmed text of the form's field of that name. */
export type Entered = (name: string) => string;

interface FormProps {
  onSubmit: (entered: Entered) => void;
  children: ReactNode;
}

export function Form({ onSubmit, children }: FormProps) {
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const fields = new FormData(event.currentTarget);
        onSubmit((name) => ((fields.get(name) as string | null) ?? '').trim());
      }}
    >
      {children}
    </form>
  );
}

interface FieldProps {
  label: string;
  hint?: ReactNode;
  children: ReactNode;
}

export function Field({ label, hint, children }: FieldProps) {
  return (
    <label className="field">
      <span className="label">{label}</span>
      {children}
      {hint && <span className="hint">{hint}</span>}
    </label>
  );
}
