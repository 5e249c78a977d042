import { omit } from 'es-toolkit/object';
import { useState } from 'react';
import { Button } from '../../ui/button.js';
import { Field } from '../../ui/form.js';
import { inWords } from '../../ui/format.js';
import Markdown from '../../ui/markdown.js';
import type { SettingsProps } from './settings.js';

interface GuideFieldsProps extends SettingsProps {
  defaults: Map<string, string>;
}

export function GuideFields({ settings, onChange, defaults }: GuideFieldsProps) {
  const { criteria, guides } = settings;
  const [wanted, setWanted] = useState('');
  const [isOpen, setIsOpen] = useState(false);
  const criterion = criteria.find((each) => each === wanted) ?? criteria[0] ?? '';
  const text = guides[criterion] ?? defaults.get(criterion) ?? '';

  return (
    <details onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
      <summary>Edit the guides</summary>
      <p className="hint">
        A batch keeps the guides that it starts with. Use no example from the dataset: labelers must
        not have seen it.
      </p>
      <div className="filters">
        <Field label="Guide to edit">
          <select value={criterion} onChange={({ target }) => setWanted(target.value)}>
            {criteria.map((each) => (
              <option key={each} value={each}>
                {inWords(each)}
                {each in guides && ' (edited)'}
              </option>
            ))}
          </select>
        </Field>
        {criterion in guides && (
          <Button onPress={() => onChange({ guides: omit(guides, [criterion]) })}>
            Restore the default
          </Button>
        )}
      </div>
      <div className="fields guide-editor">
        <textarea
          aria-label="The guide, in Markdown"
          dir="auto"
          value={text}
          onChange={({ target }) => onChange({ guides: { ...guides, [criterion]: target.value } })}
        />
        <div className="card" role="group" aria-label="Preview" tabIndex={0}>
          {isOpen && <Markdown text={text} />}
        </div>
      </div>
    </details>
  );
}
