import { xor } from 'es-toolkit/array';
import { inWords } from '../../ui/format.js';
import { Field } from '../../ui/form.js';

export const PARTITIONS = ['non_holdout', 'holdout'] as const;
export type Partition = (typeof PARTITIONS)[number];

/** Ids, one on each line. They may hold commas and spaces. */
export function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}

interface OptionsProps<Value> {
  label: string;
  options: readonly Value[];
  nameOf?: (option: Value) => string;
}

interface FilterProps<Value> extends OptionsProps<Value> {
  value: Value | undefined;
  onChange: (value: Value | undefined) => void;
}

export function Filter<Value extends string>(props: FilterProps<Value>) {
  const { label, options, nameOf = inWords, value, onChange } = props;
  return (
    <Field label={label}>
      <select
        value={value ?? ''}
        onChange={({ target }) => onChange(options.find((option) => option === target.value))}
      >
        <option value="">All</option>
        {options.map((option) => (
          <option key={option} value={option}>
            {nameOf(option)}
          </option>
        ))}
      </select>
    </Field>
  );
}

interface CheckboxesProps<Value> extends OptionsProps<Value> {
  values: Value[];
  onChange: (values: Value[]) => void;
}

export function Checkboxes<Value extends string>(props: CheckboxesProps<Value>) {
  const { label, options, nameOf = inWords, values, onChange } = props;
  return (
    <fieldset>
      <legend>{label}</legend>
      <div className="checkboxes">
        {options.map((option) => (
          <label key={option} className="cluster">
            <input
              type="checkbox"
              checked={values.includes(option)}
              onChange={() => onChange(xor(values, [option]))}
            />
            <bdi>{nameOf(option)}</bdi>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function ReasonField() {
  return (
    <Field label="Reason" hint="It is kept in the history.">
      <input name="reason" dir="auto" required maxLength={2000} />
    </Field>
  );
}
