import type { Value } from '#events';
import { InputError } from '#libs/files';
import type { WeighedLabel } from '../evidence/merge.js';

/** What the judge and the labelers said of one conclusion, claim or comparison. */
export interface Rating {
  judge: Value;
  human: Value;
  weight: number;
  stratum: string;
}

export function rating(label: WeighedLabel, judge: Value, human: Value): Rating {
  return { judge, human, weight: label.weight, stratum: label.cell };
}

export function verdictRating(label: WeighedLabel): Rating {
  return rating(label, label.judge, label.human);
}

/** A mode that every label has, against the judge's value at that position. */
export function fieldRating(label: WeighedLabel, field: string, position = 0): Rating {
  const [judge, human] = [label.judge_values[position], label.fields[field]?.value];
  if (judge === undefined || human == null) {
    throw new InputError(
      `In batch ${label.batch}, the ${label.criterion} label of "${label.conclusion_id}" ` +
        `lacks its ${field}. The export was edited: export it again.`,
    );
  }
  return rating(label, judge, human);
}

/** One rating for each of a label's claims or comparisons. */
export function keyedRatings(label: WeighedLabel, field: string): Rating[] {
  return label.judge_values.map((_, key) => fieldRating(label, `${field}.${key}`, key));
}
