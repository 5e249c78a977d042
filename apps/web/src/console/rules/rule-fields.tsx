import type { Schemas } from '#libs/client';
import { Field } from '../../ui/form.js';
import { Checkboxes } from '../parts/inputs.js';

type Rules = Schemas['RuleSet'];

/** The rules with their numbers as typed, since "0." and "1," are steps on the way to a value. */
export interface RuleDraft {
  rules: Rules;
  counts: string;
  derivable: string;
  threshold: string;
}

export function draftOf(rules: Rules): RuleDraft {
  return {
    rules,
    counts: rules.atomicity_passing_counts.join(', '),
    derivable: String(rules.triviality_max_derivable),
    threshold: String(rules.agreement_threshold),
  };
}

export function rulesOf({ rules, counts, derivable, threshold }: RuleDraft): Rules {
  return {
    ...rules,
    atomicity_passing_counts: (counts.match(/\d+/g) ?? []).map(Number),
    triviality_max_derivable: Number(derivable),
    agreement_threshold: Number(threshold),
  };
}

interface RuleFieldsProps {
  draft: RuleDraft;
  onChange: (draft: RuleDraft) => void;
}

export function RuleFields({ draft, onChange }: RuleFieldsProps) {
  const { rules } = draft;
  const change = (changed: Partial<Rules>) =>
    onChange({ ...draft, rules: { ...rules, ...changed } });
  const bound = (field: 'counts' | 'derivable' | 'threshold') => ({
    required: true,
    value: draft[field],
    onChange: (event: { target: { value: string } }) =>
      onChange({ ...draft, [field]: event.target.value }),
  });

  return (
    <>
      <Checkboxes
        label="Decontextuality passes on"
        options={['match', 'wrong-referent', 'wrong-claim', 'indeterminate']}
        values={rules.decontextuality_passing_verdicts}
        onChange={(verdicts) => change({ decontextuality_passing_verdicts: verdicts })}
      />
      <Checkboxes
        label="Temporal passes on"
        options={['not_required', 'adequate', 'missing', 'incorrect']}
        values={rules.temporal_passing_statuses}
        onChange={(statuses) => change({ temporal_passing_statuses: statuses })}
      />
      <Checkboxes
        label="Entailment passes if each claim is"
        options={['supported', 'unsupported', 'over-inferred']}
        values={rules.entailment_passing_statuses}
        onChange={(statuses) => change({ entailment_passing_statuses: statuses })}
      />
      <div className="fields">
        <Field label="Atomicity passes on these counts" hint="Separated by commas.">
          <input pattern="[\d, ]+" {...bound('counts')} />
        </Field>
        <Field label="Triviality passes up to" hint="Comparisons that permit derivation, of five.">
          <input type="number" min={0} max={5} {...bound('derivable')} />
        </Field>
        <Field label="Agreement must reach" hint="Below it, fix the guide and relabel.">
          <input type="number" min={0} max={1} step="any" {...bound('threshold')} />
        </Field>
      </div>
    </>
  );
}
