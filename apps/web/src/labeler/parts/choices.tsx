import { type ReactNode, useId } from 'react';
import { useKey } from '../../ui/keys.js';

export interface Option<Value> {
  value: Value;
  label: string;
  hint?: string;
  /** By default, its position in the list. */
  shortcut?: string;
}

interface ChoicesProps<Value> {
  legend: ReactNode;
  options: Option<Value>[];
  value: Value | undefined;
  /** `isSettled` is false for the arrow keys, which choose each option that they pass. */
  onChoose: (value: Value, isSettled: boolean) => void;
  look?: 'row' | 'digits';
  hasKeys?: boolean;
  /** Choosing puts something new on the screen. */
  movesOn?: boolean;
}

interface ChoiceProps extends Omit<Option<unknown>, 'value'> {
  group: string;
  isChosen: boolean;
  movesOn: boolean;
  onChoose: (isSettled: boolean) => void;
}

function Choice({ label, hint, shortcut, group, isChosen, movesOn, onChoose }: ChoiceProps) {
  useKey(shortcut, () => onChoose(true), movesOn);

  return (
    <label className="choice">
      <input
        type="radio"
        name={group}
        checked={isChosen}
        aria-keyshortcuts={shortcut}
        onChange={({ nativeEvent, target }) => {
          const clicks = nativeEvent instanceof UIEvent ? nativeEvent.detail : 0;
          // After a click, the arrow keys must scroll the page, not change the answer.
          if (clicks > 0) {
            target.blur();
          }
          if (clicks < 2 || !movesOn) {
            onChoose(clicks > 0);
          }
        }}
      />
      {shortcut && shortcut !== label && <kbd aria-hidden>{shortcut}</kbd>}
      <span>
        <span className="label">{label}</span>
        {hint && <span className="hint">{hint}</span>}
      </span>
    </label>
  );
}

export function Choices<Value>({
  legend,
  options,
  value,
  onChoose,
  look,
  hasKeys = true,
  movesOn = false,
}: ChoicesProps<Value>) {
  const group = useId();

  return (
    <fieldset>
      <legend>{legend}</legend>
      <div className={`choices ${look ?? ''}`}>
        {options.map((option, index) => (
          <Choice
            key={option.label}
            {...option}
            shortcut={hasKeys ? (option.shortcut ?? String(index + 1)) : undefined}
            group={group}
            isChosen={option.value === value}
            movesOn={movesOn}
            onChoose={(isSettled) => onChoose(option.value, isSettled)}
          />
        ))}
      </div>
    </fieldset>
  );
}
