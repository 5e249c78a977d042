import { z } from 'zod';
import { namingFile, quote, readDocument } from '#libs/files';
import {
  booleanField,
  foldName,
  idField,
  nameField,
  numberField,
  optional,
  textField,
} from '#libs/rubrics';

export const METRICS = ['accuracy', 'precision', 'recall'] as const;
export type Metric = (typeof METRICS)[number];

/** What a pass of the judge says: that the answer is good, or that it agrees with its label. */
export const READINGS = ['good', 'agrees_with_label'] as const;
export type Reading = (typeof READINGS)[number];

export const scoreField = numberField.refine(
  (score) => score >= 0 && score <= 1,
  'must lie between 0 and 1',
);

/** A share, written as a number, a fraction such as 2/3 or a percentage. */
const shareField = z.preprocess((value) => {
  const text = typeof value === 'string' ? foldName(value).replace('%', '/100') : '';
  const [, part, whole] = /^(\d+(?:\.\d+)?) ?\/ ?(\d+)$/.exec(text) ?? [];
  return part && whole ? Number(part) / Number(whole) : value;
}, scoreField);

const bandField = z
  .tuple([numberField, numberField], 'must be [low, high]')
  .refine(
    ([low, high]) => low > 0 && low <= high && high < 1,
    'must be [low, high], in that order and strictly between 0 and 1',
  );

const caseFields = {
  id: idField,
  label: optional(nameField(['positive', 'negative'])),
  reviewed: optional(z.object({ good: booleanField }, 'must be {good: true} or {good: false}')),
  band: optional(bandField),
  /** True, or the reason. */
  suspended: optional(z.union([booleanField, textField])),
};

const caseSchema = z.looseObject(caseFields).superRefine((entry, context) => {
  const kinds = [entry.label, entry.reviewed, entry.band].filter((kind) => kind !== null);
  const unknown = Object.keys(entry).filter((name) => !Object.hasOwn(caseFields, name));

  if (kinds.length > 1) {
    context.addIssue('has more than one of label, reviewed and band');
  }
  // A misspelled "reviewed" would otherwise hide a contradiction.
  if (kinds.length === 0 && unknown.length > 0 && !entry.suspended) {
    context.addIssue(`has no label, reviewed or band, but has ${unknown.join(', ')}`);
  }
});

const gate = optional(shareField);

// Unknown keys are refused, because a misspelled gate would let every run through.
export const suiteSchema = z
  .strictObject({
    name: optional(textField),
    description: optional(textField),
    threshold: shareField,
    min_agreement: optional(shareField),
    pass_means: optional(nameField([...READINGS])).transform((reading) => reading ?? 'good'),
    gates: optional(z.strictObject({ accuracy: gate, precision: gate, recall: gate })),
    cases: z.array(caseSchema).min(1, 'needs at least one case'),
  })
  .superRefine(({ cases }, context) => {
    const seen = new Set<string>();
    cases.forEach(({ id }, index) => {
      if (seen.has(id)) {
        const message = `${quote(id)} is the id of an earlier case`;
        context.addIssue({ code: 'custom', path: ['cases', index, 'id'], message });
      }
      seen.add(id);
    });
  });

export type Suite = z.output<typeof suiteSchema>;
export type SuiteCase = Suite['cases'][number];

export function readSuite(path: string): Promise<Suite> {
  return namingFile(path, () => readDocument(path, suiteSchema));
}
