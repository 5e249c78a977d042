import type { RawAverage, ReportedRate, Summary, Usage } from '#libs/judge';
import { counted, percent } from '#libs/wording';
import { withTier } from '../../terminal/words.js';

const NAME_WIDTH = 28;

const MEASURES: Record<RawAverage['measure'], string> = {
  failure_rate: 'fail',
  score: 'mean score',
  duplicate_rate: 'mean duplicate rate',
  fixation: 'mean fixation',
};

const count = (value: number) => value.toLocaleString('en');

function nameOf(place: Pick<ReportedRate, 'criterion' | 'tier'>): string {
  return `  ${withTier(place)}`.padEnd(NAME_WIDTH);
}

function describeRate(reported: ReportedRate): string {
  const { rate, low, high, covered_share: covered, bounds } = reported.human_failure;
  const caveat = covered && covered < 1 ? `, of the ${percent(covered)} that the labels cover` : '';
  const limits = bounds ? `; ${percent(bounds.low)} to ${percent(bounds.high)} once labeled` : '';
  const figures = `${percent(rate)?.padStart(6)}  (${percent(low)} to ${percent(high)})${caveat}${limits}`;
  return nameOf(reported) + reported.partition.padEnd(13) + (rate === null ? 'no labels' : figures);
}

function describeAverage(average: RawAverage): string {
  const { value, measure, n } = average;
  const figures = `${percent(value)?.padStart(6)} ${MEASURES[measure]}, n = ${count(n)}`;
  return nameOf(average) + (value === null ? 'nothing to average' : figures);
}

export function describeSummary(summary: Summary): string {
  const { corrected_failure_rates: corrected, raw_judge_averages: raw, judges } = summary;
  const origins = judges.map(
    (judge) => `${nameOf({ ...judge, tier: null })}${judge.model}, prompts ${judge.prompts_digest}`,
  );
  const sections = [
    {
      title: summary.simulated
        ? 'Failure rates from SIMULATED labels, which say nothing about the conclusions:'
        : 'Corrected failure rates, from labels (95% intervals):',
      lines: corrected?.map(describeRate),
    },
    { title: `Raw judge averages. ${raw.note}`, lines: raw.figures.map(describeAverage) },
    { title: 'Judged by:', lines: origins },
  ];
  return sections
    .flatMap(({ title, lines = [] }) => (lines.length > 0 ? [title, ...lines].join('\n') : []))
    .join('\n\n');
}

export function describeUsage(usage: Usage, dryRun = false): string {
  const calls = counted(usage.calls, 'call');
  const cached = counted(usage.cached_calls, 'answer');
  if (dryRun) {
    const tokens = `${count(usage.input_tokens)} input tokens`;
    return `Nothing was sent. A run would make about ${calls} with ${tokens}, and take ${cached} from the cache.`;
  }

  const tokens = `${count(usage.input_tokens)} input and ${count(usage.output_tokens)} output tokens`;
  const spent = `Made ${calls} (${tokens}), and took ${cached} from the cache.`;
  const missing = Object.entries(usage.missing).map(([reason, calls]) => `${calls} ${reason}`);
  const failed = [
    `Recorded as missing output: ${missing.join(', ')}. Run again to retry only those.`,
    `The last failure: ${usage.last_failure}.`,
  ];
  return [spent, ...(missing.length > 0 ? failed : [])].join('\n');
}
