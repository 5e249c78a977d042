import { uniqBy } from 'es-toolkit/array/uniqBy';
import type { Tier } from '#events';
import type { Dataset, DatasetRecord } from '#libs/dataset';
import { InputError, isJsonObject, type JsonObject } from '#libs/files';
import {
  type Conversation,
  CRITERIA,
  type Criterion,
  DEFAULT_RULES,
  foldText,
} from '#libs/protocol';
import { mean } from '#libs/statistics';
import { JUDGED_CRITERIA } from './criteria/index.js';
import type { Calibration, ReportedRate } from './inputs.js';

/** An average of the judge's own verdicts. Nothing corrects it for the judge's errors. */
export interface RawAverage {
  criterion: string;
  measure: 'failure_rate' | 'score' | 'duplicate_rate' | 'fixation';
  tier: Tier | null;
  value: number | null;
  /** The conclusions or conclusion sets that it is taken over. */
  n: number;
}

export interface Summary {
  /** The report's weighted human failure rates. */
  corrected_failure_rates: ReportedRate[] | null;
  /** Whether a program drew the labels behind those rates. */
  simulated: boolean;
  raw_judge_averages: { note: string; figures: RawAverage[] };
  /** Who gave each criterion's output, as far as the file says. */
  judges: { criterion: string; model: string; prompts_digest: string }[];
}

const RAW_NOTE = "These are not estimates of quality: they include the judge's own errors.";

const UNCALIBRATED_MEASURES = [
  ['economy', 'score'],
  ['coverage', 'score'],
  ['redundancy', 'duplicate_rate'],
  ['redundancy', 'fixation'],
] as const;

function averageOf(values: number[]): Pick<RawAverage, 'value' | 'n'> {
  return { value: values.length > 0 ? mean(values) : null, n: values.length };
}

function failureRates(criterion: Criterion, dataset: Dataset): RawAverage[] {
  const conversations = new Map(dataset.conversations.map((each) => [each.id, each]));
  const assessments = dataset.conclusions
    .map((conclusion) =>
      criterion.assess(conclusion, (id) => conversations.get(id) as Conversation),
    )
    .filter((assessed) => 'judged' in assessed);

  const tiers: (Tier | null)[] = criterion.tiered ? ['primary', 'coarse'] : [null];
  return tiers.map((tier) => {
    const failures = assessments
      .filter((assessed) => (assessed.tier ?? null) === tier)
      .map(({ judged }) => (criterion.passes(judged, DEFAULT_RULES) ? 0 : 1));
    return { criterion: criterion.name, measure: 'failure_rate', tier, ...averageOf(failures) };
  });
}

/** The members of a criterion's output that an import has no use for. */
function detailsOf(records: DatasetRecord[], criterion: string): JsonObject[] {
  return records
    .map(({ extra }) => (isJsonObject(extra?.judge) ? extra.judge[criterion] : null))
    .filter(isJsonObject);
}

function judgesOf(records: DatasetRecord[], criterion: string): Summary['judges'] {
  const judges = detailsOf(records, criterion).flatMap(({ model, prompts_digest }) =>
    typeof model === 'string' && typeof prompts_digest === 'string'
      ? [{ criterion, model, prompts_digest }]
      : [],
  );
  return uniqBy(judges, ({ model, prompts_digest }) => model + prompts_digest);
}

/** A report names only some of its conclusions, so this catches most mix-ups and not all. */
function checkSameConclusions({ conclusions }: Dataset, { disagreements }: Calibration): void {
  const texts = new Map(conclusions.map(({ id, text }) => [id, text]));
  const stranger = disagreements.find(
    ({ conclusion_id, conclusion }) =>
      foldText(texts.get(conclusion_id) ?? '') !== foldText(conclusion),
  );
  if (stranger) {
    throw new InputError(
      `The report is of other conclusions: the dataset lacks its "${stranger.conclusion_id}", ` +
        'or gives it another text.',
    );
  }
}

export function summarize(dataset: Dataset, report: Calibration | null): Summary {
  if (report) {
    checkSameConclusions(dataset, report);
  }

  const records = [...dataset.conversations, ...dataset.conclusions];
  const uncalibrated = UNCALIBRATED_MEASURES.map(([criterion, measure]): RawAverage => {
    const values = detailsOf(records, criterion).map((output) => output[measure]);
    const numbers = values.filter((value) => typeof value === 'number');
    return { criterion, measure, tier: null, ...averageOf(numbers) };
  });
  const calibrated = CRITERIA.flatMap((criterion) => failureRates(criterion, dataset));

  return {
    corrected_failure_rates: report?.rates ?? null,
    simulated: report?.simulated ?? false,
    raw_judge_averages: { note: RAW_NOTE, figures: [...calibrated, ...uncalibrated] },
    judges: JUDGED_CRITERIA.flatMap((criterion) => judgesOf(records, criterion)),
  };
}
