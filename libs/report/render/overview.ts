import { KAPPA_FLOOR } from '#libs/statistics';
import { counted } from '#libs/wording';
import { diagnosticAt } from '../diagnostics/index.js';
import type { Place } from '../evidence/groups.js';
import { kappaSpan } from '../measures/kappa.js';
import type { Rate, RatesRow } from '../measures/rates.js';
import type { Report, Sources } from '../schema.js';
import type { JudgeVerdict } from '../verdicts.js';
import {
  type Block,
  type Estimate,
  heading,
  type IntervalPanel,
  muted,
  paragraph,
  type Phrase,
  tableOf,
} from './blocks.js';
import { criterionName, partitionName, percent, range } from './words.js';

export const STATUS_WORDS: Record<JudgeVerdict['status'], Phrase> = {
  usable: { text: 'Can be believed', tone: 'good' },
  not_usable: { text: 'Cannot be believed', tone: 'bad' },
  undecided: { text: 'Not settled', tone: 'warn' },
};

export const RATE_NAMES = {
  false_pass: 'Passes that should fail',
  false_fail: 'Failures that should pass',
  human_failure: 'Conclusions that fail',
} as const;

const SIMULATED_WARNING =
  'Simulated labels: a program drew them, so these figures say nothing about the judge.';

export function rowAt<Row extends Place>(rows: Row[], place: Place): Row | undefined {
  return rows.find(
    ({ criterion, partition, tier }) =>
      criterion === place.criterion && partition === place.partition && tier === place.tier,
  );
}

export function sourcesInWords({ batches, labeled, partition }: Sources): string {
  const names = batches.map(
    ({ batch, name, revision }) => `${name ? `${name} (${batch})` : batch} at revision ${revision}`,
  );
  const limit = partition ? `, ${partitionName(partition)} only` : '';
  const source = `${batches.length === 1 ? 'batch' : 'batches'} ${names.join(', ')}`;
  return `From ${counted(labeled, 'resolved label')} of ${source}${limit}.`;
}

/** What a reader must know about the labels before any figure. */
export function sourceWarnings({ omitted, labeled, simulated }: Sources): string[] {
  const partial =
    `Partial: ${omitted} of ${labeled + omitted} sampled pairs are unresolved and left out. ` +
    'They tend to be the contested ones, so the figures may flatter the judge.';
  return [...(simulated ? [SIMULATED_WARNING] : []), ...(omitted > 0 ? [partial] : [])];
}

/** A rate's figure, then what qualifies it. */
export function rateLines(rate: Rate): Phrase[] {
  const isPartly = rate.covered_share !== null && rate.covered_share < 1;
  const absent = rate.covered_share === null ? 'no such conclusions' : 'no labels';
  return [
    rate.rate === null ? absent : `${percent(rate.rate)} (${range(rate)})`,
    ...(rate.bounds ? [muted(`${range(rate.bounds)} once labeled`)] : []),
    ...(isPartly && rate.n > 0 ? [muted(`covers ${percent(rate.covered_share)}`)] : []),
  ];
}

function verdictTable({ verdicts, rates }: Report): Block {
  const rateAt = (name: keyof typeof RATE_NAMES) => (verdict: JudgeVerdict) => {
    const rate = rowAt(rates, verdict)?.[name];
    return rate ? [...rateLines(rate), muted(`from ${counted(rate.n, 'label')}`)] : '';
  };
  return tableOf(verdicts, {
    Criterion: criterionName,
    'The judge': ({ status, reason }) => [STATUS_WORDS[status], muted(reason)],
    [RATE_NAMES.false_pass]: rateAt('false_pass'),
    [RATE_NAMES.false_fail]: rateAt('false_fail'),
  });
}

export function estimatesOf<Row extends Place>(
  rows: Row[],
  figuresOf: (row: Row) => Pick<Estimate, 'value' | 'low' | 'high'>,
): Estimate[] {
  return rows.map((row) => {
    const { value, low, high } = figuresOf(row);
    return { row: criterionName(row), isHoldout: row.partition === 'holdout', value, low, high };
  });
}

function intervalPanels(rates: RatesRow[]): IntervalPanel[] {
  const populated = rates.filter(({ population }) => population > 0);
  const share = (title: string, name: keyof typeof RATE_NAMES): IntervalPanel => ({
    title: `${RATE_NAMES[name]} (${title})`,
    scale: 'share',
    estimates: estimatesOf(populated, (row) => ({ ...row[name], value: row[name].rate })),
  });
  const kappas = estimatesOf(populated, ({ kappa }) => ({
    value: kappa.value,
    ...(kappaSpan(kappa) ?? { low: null, high: null }),
  }));

  return [
    share('false-pass rate', 'false_pass'),
    share('false-fail rate', 'false_fail'),
    {
      title: `Agreement with the labelers (κ; the bar is ${KAPPA_FLOOR})`,
      scale: 'kappa',
      reference: KAPPA_FLOOR,
      estimates: kappas,
    },
    share('human failure rate', 'human_failure'),
  ];
}

function heatMaps({ verdicts, diagnostics }: Report): Block[] {
  const maps = verdicts.flatMap((verdict) => {
    const result = rowAt(diagnostics, verdict);
    const map = result && diagnosticAt(verdict)?.overview?.(result);
    return map ? { ...map, title: `${criterionName(verdict)}: ${map.title}` } : [];
  });
  const key = 'Counts of labels, with their total weight in brackets. The diagonal is agreement.';
  return maps.length === 0
    ? []
    : [
        heading('Where the judge and the labelers part'),
        paragraph(key, 'muted'),
        { kind: 'heat_maps', maps },
      ];
}

/** What a person reads in a minute. */
export function overviewBlocks(report: Report): Block[] {
  const basis = partitionName(report.partition ?? 'non_holdout');
  return [
    paragraph(sourcesInWords(report), 'muted'),
    ...sourceWarnings(report).map((warning) => paragraph(warning, 'warn')),
    verdictTable(report),
    paragraph(
      `Verdicts rest on the ${basis} labels, weighted to stand for all eligible conclusions. ` +
        'Brackets are 95% intervals. κ is 1 for perfect agreement with the labelers, and 0 for chance.',
      'muted',
    ),
    { kind: 'intervals', panels: intervalPanels(report.rates) },
    ...heatMaps(report),
  ];
}
