import { quote } from '#libs/files';
import { percent } from '#libs/wording';
import type { JudgeLabels } from './judge-output.js';
import type { LabeledSample } from './labeled-sample.js';
import type { Level } from './rubric.js';

const ADVISED_LABELED_RUNS = 100;
// Chance strays this many standard errors about once in 16,000 samples.
const MAX_STANDARD_ERRORS = 4;

function sharesOf(labels: (Level | null)[]): Map<Level, number> {
  const valid = labels.filter((label) => label !== null);
  const shares = new Map<Level, number>();
  valid.forEach((label) => shares.set(label, (shares.get(label) ?? 0) + 1 / valid.length));
  return shares;
}

/** A sample picked by the judge's verdict, with no weights, flatters κ and biases the mean. */
function imbalance({ weighted, paired }: LabeledSample, judge: JudgeLabels): string | null {
  if (weighted) {
    return null;
  }

  const inSample = sharesOf(paired.map((run) => run.judge));
  for (const [level, share] of sharesOf([...judge.values()])) {
    const seen = inSample.get(level) ?? 0;
    const standardError = Math.sqrt((share * (1 - share)) / paired.length);
    if (Math.abs(seen - share) > MAX_STANDARD_ERRORS * standardError + 1 / paired.length) {
      return (
        `The judge gave ${quote(level)} to ${percent(seen)} of the labeled runs but ` +
        `${percent(share)} of all runs, so the sample does not look proportional. ` +
        'If it is not, these figures are wrong until the sheet has a weight column.'
      );
    }
  }
  return null;
}

/** What a reader must know before trusting figures from this sample. */
export function warningsOf(sample: LabeledSample, judge: JudgeLabels): string[] {
  const { paired, leftOut, unjudgedIds, coverage } = sample;
  const examples = unjudgedIds.slice(0, 5).map(quote).join(', ');

  return [
    paired.length < ADVISED_LABELED_RUNS &&
      `Only ${paired.length} labeled runs count; label at least ${ADVISED_LABELED_RUNS}.`,
    leftOut.invalid_judge_answers > 0 &&
      `The judge's answer is not on the scale for ${leftOut.invalid_judge_answers} of the labeled runs.`,
    leftOut.unjudged_runs > 0 &&
      `The judge's output lacks ${leftOut.unjudged_runs} of the labeled runs${examples && `, such as ${examples}`}.`,
    coverage < 1 - 1e-9 &&
      `Some weighted strata have no label, so the figures cover ${percent(coverage)} of the population.`,
    imbalance(sample, judge),
  ].filter((warning) => typeof warning === 'string');
}
