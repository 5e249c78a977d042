import type { Schemas } from '#libs/client';
import { type Columns, paragraphs, section, type TableCell } from '../../terminal/table.js';
import { percent, spaced, withTier } from '../../terminal/words.js';

type Reprojection = Schemas['Reprojection'];

interface Change<Value> {
  batch: string;
  before: Value;
  after: Value;
}

const MAX_ROWS = 20;

function changes<Row extends Change<unknown>>(
  title: string,
  rows: Row[],
  place: Columns<Row>,
  shown: (value: Row['before']) => TableCell,
): string {
  const more = rows.length > MAX_ROWS ? `, the first ${MAX_ROWS} here and all with --json` : '';
  return section(`${title} (${rows.length}${more})`, rows.slice(0, MAX_ROWS), {
    Batch: ({ batch }) => batch,
    ...place,
    Before: ({ before }) => shown(before),
    After: ({ after }) => shown(after),
  });
}

function verdictChanges(title: string, rows: Reprojection['changed']): string {
  return changes(
    title,
    rows,
    { Conclusion: ({ conclusion_id }) => conclusion_id, Criterion: ({ criterion }) => criterion },
    (verdict) => verdict ?? 'unresolved',
  );
}

function ruleChanges({ rules_before, rules }: Reprojection): string {
  const names = Object.keys(rules) as (keyof typeof rules)[];
  const changed = names.filter((name) => String(rules[name]) !== String(rules_before[name]));
  return section('Rules', changed, {
    Rule: (name) => name,
    Before: (name) => String(rules_before[name]),
    After: (name) => String(rules[name]),
  });
}

function effectsOf(result: Reprojection): string {
  return paragraphs(
    verdictChanges('Human verdicts', result.changed),
    verdictChanges('Judge verdicts', result.judge_changed),
    changes(
      'Weights',
      result.weights_changed,
      {
        Criterion: ({ criterion }) => criterion,
        Stratum: ({ stratum }) => stratum,
        Partition: ({ partition }) => partition,
      },
      (weight) => weight,
    ),
    changes(
      'Rates',
      result.rates_changed,
      {
        Criterion: withTier,
        Partition: ({ partition }) => partition,
        Rate: ({ rate }) => spaced(rate),
      },
      percent,
    ),
    changes(
      'Agreement',
      result.agreement_changed,
      { Judgment: ({ judgment }) => judgment },
      String,
    ),
  );
}

export function describeReprojection(result: Reprojection): string {
  return paragraphs(
    `Rebuilt the read models from the log, up to revision ${result.revision}.`,
    ruleChanges(result) || 'The rules are the same.',
    effectsOf(result) || 'No verdict, weight, rate or agreement status differs.',
    result.applied
      ? 'Applied: these rules and the rebuilt read models are now in use.'
      : 'This was a preview, and nothing has changed. Add --apply to make it so.',
  );
}
