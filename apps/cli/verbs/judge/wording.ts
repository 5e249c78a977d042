import type { RawAverage, ReportedRate, Summary, Usage } from '#libs/judge';

const NAME_WIDTH = 28;

const MEASURES: Record<RawAverage['measure'], string> = {
  failure_rate: 'fail',
  score: 'mean score',
  duplicate_rate: 'mean duplicate rate',
  fixation: 'mean fixation',
};

const count = (value: number) => value.toLocaleString('en');
const percent = (value: number | null) => (value === null ? '?' : `${(value * 100).toFixed(1)}%`);

function nameOf({ criterion, tier }: Pick<ReportedRate, 'criterion' | 'tier'>): string {
  return `  ${tier ? `${criterion} (${tier})` : criterion}`.padEnd(NAME_WIDTH);
}

function describeRate(reported: ReportedRate): string {
  const { rate, low, high, covered_share: covered } = reported.human_failure;
  const caveat = covered && covered < 1 ? `, of the ${percent(covered)} that the labels cover` : '';
  const figures = `${percent(rate).padStart(6)}  (${percent(low)} to ${percent(high)})${caveat}`;
  return nameOf(reported) + reported.partition.padEnd(13) + (rate === null ? 'no labels' : figures);
}

function describeAverage(average: RawAverage): string {
  const { value, measure, n } = average;
  const figures = `${percent(value).padStart(6)} ${MEASURES[measure]}, n = ${count(n)}`;
  return nameOf(average) + (value === null ? 'no output' : figures);
}

export function describeSummary(summary: Summary): string {
  const { corrected_failure_rates: corrected, raw_judge_averages: raw, judges } = summary;
  const origins = judges.map(
    (judge) => `${nameOf({ ...judge, tier: null })}${judge.model}, prompts ${judge.prompts_digest}`,
  );
  const sections = [
    {
      title: 'Corrected failure rates, from labels (95% intervals):',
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
  const calls = `${count(usage.calls)} calls`;
  const cached = `${count(usage.cached_calls)} answers`;
  if (dryRun) {
    const tokens = `about ${count(usage.input_tokens)} input tokens`;
    return `Nothing was sent. A run would make ${calls} with ${tokens}, and take ${cached} from the cache.`;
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
