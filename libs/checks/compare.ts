import { mcnemar } from '#libs/statistics';
import { type CaseResult, type Outcome, OUTCOMES } from './cases.js';
import type { CheckResult } from './check.js';
import type { Metric } from './suite.js';

export interface CaseChange {
  case_id: string;
  change: 'fixed' | 'broken' | 'changed';
  before: Outcome;
  after: Outcome;
}

export type Headline = Record<Metric, number | null> &
  Record<'exit_code' | 'passed_no' | 'failed_yes' | 'bands_left' | 'unjudged' | 'counted', number>;

export interface Comparison {
  before: Headline;
  after: Headline;
  changes: CaseChange[];
  /** The exact test on the labeled cases that both runs judged. */
  mcnemar: { only_before_right: number; only_after_right: number; p: number };
}

export type ComparedResult = CheckResult & { comparison?: Comparison };

function headlineOf(result: CheckResult): Headline {
  const { exit_code, passed_no, failed_yes, accuracy, precision, recall, counted } = result;
  return {
    exit_code,
    passed_no,
    failed_yes,
    bands_left: result.bands.length,
    unjudged: result.unjudged.length,
    counted,
    accuracy,
    precision,
    recall,
  };
}

function changeOf({ case_id, outcome: after }: CaseResult, before: Outcome): CaseChange {
  const worsening = OUTCOMES[before] === 'sound' ? 'broken' : 'changed';
  return { case_id, change: OUTCOMES[after] === 'sound' ? 'fixed' : worsening, before, after };
}

/** What changed between two runs of one suite. */
export async function compareRuns(earlier: CheckResult, later: CheckResult): Promise<Comparison> {
  const outcomes = new Map(earlier.cases.map(({ case_id, outcome }) => [case_id, outcome]));
  const changes = later.cases
    .map((entry) => changeOf(entry, outcomes.get(entry.case_id) ?? 'unjudged'))
    .filter(({ before, after }) => before !== after);

  const moved = (from: Outcome, to: Outcome) =>
    changes.filter(({ before, after }) => before === from && after === to).length;
  const broken = moved('right', 'wrong');
  const fixed = moved('wrong', 'right');
  return {
    before: headlineOf(earlier),
    after: headlineOf(later),
    changes,
    mcnemar: {
      only_before_right: broken,
      only_after_right: fixed,
      p: await mcnemar(broken, fixed),
    },
  };
}
