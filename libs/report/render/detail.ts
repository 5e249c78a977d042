import { diagnosticAt } from '../diagnostics/index.js';
import type { Place } from '../evidence/groups.js';
import type { Rate, RatesRow } from '../measures/rates.js';
import type { Report } from '../schema.js';
import {
  type Block,
  type Columns,
  fold,
  heading,
  listOf,
  muted,
  paragraph,
  type Phrase,
  tableOf,
} from './blocks.js';
import { RATE_NAMES, rateLines, rowAt } from './overview.js';
import { DISAGREEMENT_COLUMNS } from './votes.js';
import {
  capitalized,
  criterionName,
  decimal,
  kappaInWords,
  none,
  partitionName,
  percent,
  placeName,
  range,
} from './words.js';

const AGREEMENT_TONES = {
  pass: 'good',
  pending: 'muted',
  'fix the guide and relabel': 'bad',
} as const;

export const PLACE_COLUMN: Columns<Place> = {
  Criterion: (row) => [criterionName(row), muted(partitionName(row.partition))],
};

const HOLDOUT_NOTE =
  'Holdout conclusions are listed only when that partition is asked for by name.';

/** What goes with a list of conclusions. */
export function holdoutNote(listed: Place[]): Phrase {
  return listed.some(({ partition }) => partition === 'holdout')
    ? { text: 'These are the holdout: do not revise the prompt on them.', tone: 'warn' }
    : muted(HOLDOUT_NOTE);
}

function rateDetail(rate: Rate, denominator: string): Phrase[] {
  const sizes = `${rate.events} of ${rate.n} ${denominator}, n_eff ${decimal(rate.n_eff, 1)}`;
  return [
    ...rateLines(rate),
    ...(rate.mover.low === null ? [] : [muted(`MOVER ${range(rate.mover)}`)]),
    ...(rate.n === 0 ? [] : [muted(sizes)]),
  ];
}

function kappaDetail({ kappa }: RatesRow): Phrase[] {
  if (kappa.value === null) {
    return [muted(none(kappa.reason))];
  }
  return [
    kappaInWords(kappa.value),
    muted(`bootstrap ${range(kappa.bootstrap, kappaInWords)}`),
    muted(`Dirichlet ${range(kappa.dirichlet, kappaInWords)}`),
  ];
}

function ratesBlocks({ rates }: Report): Block[] {
  return [
    heading('Rates'),
    paragraph(
      'Weighted, with approximate 95% Wilson intervals at the effective sample size. MOVER is a ' +
        'second interval, for these conclusions alone: a stratum that was labeled in full adds no ' +
        'error to it. "Once labeled" bounds the rate, however the unlabeled pairs turn out.',
      'muted',
    ),
    tableOf(rates, {
      ...PLACE_COLUMN,
      [RATE_NAMES.false_pass]: (row) => rateDetail(row.false_pass, 'judge passes'),
      [RATE_NAMES.false_fail]: (row) => rateDetail(row.false_fail, 'judge failures'),
      [RATE_NAMES.human_failure]: (row) => rateDetail(row.human_failure, 'labels'),
      'Weighted κ': kappaDetail,
    }),
  ];
}

function agreementBlocks({ agreement, batches, rules }: Report): Block[] {
  return [
    heading('Do the labelers agree with one another?'),
    paragraph(
      `Initial responses, both partitions. The bar is ${rules.agreement_threshold}.`,
      'muted',
    ),
    tableOf(agreement, {
      Judgment: ({ judgment, batch }) => [
        capitalized(judgment.replace('_', ' ')),
        ...(batches.length > 1 ? [muted(batch)] : []),
      ],
      Status: ({ status, reason }) => [
        { text: status, tone: AGREEMENT_TONES[status] },
        ...(reason ? [muted(reason)] : []),
      ],
      Statistic: ({ statistic }) => (statistic === 'fleiss' ? "Fleiss' κ" : "Krippendorff's α"),
      Value: ({ value }) => decimal(value),
      'Raw agreement': (row) => percent(row.raw_agreement),
      Units: ({ units }) => units,
      'One adjudicator': (row) => percent(row.single_adjudicator_share),
    }),
  ];
}

function disagreementBlocks({ disagreements, rates }: Report): Block[] {
  const lists = rates.flatMap((place) => {
    const own = disagreements.filter((each) => rowAt([each], place));
    return listOf(criterionName(place), own, DISAGREEMENT_COLUMNS);
  });
  return [
    heading('Disagreements'),
    { kind: 'text', text: holdoutNote(disagreements) },
    ...(lists.length > 0 ? lists : [paragraph('There are none to list.')]),
  ];
}

function diagnosticBlocks({ diagnostics, rates }: Report): Block[] {
  const labeled = diagnostics.filter((result) => rowAt(rates, result)?.human_failure.n);
  const folds = [...new Set(labeled.map(({ criterion }) => criterion))].map((name) => {
    const blocks = labeled
      .filter(({ criterion }) => criterion === name)
      .flatMap((result) => [
        heading(placeName(result), 3),
        ...(diagnosticAt(result)?.describe(result) ?? []),
      ]);
    return fold(capitalized(name), blocks);
  });
  return folds.length === 0 ? [] : [heading('Diagnostics'), ...folds];
}

function labelerBlocks({ labelers }: Report): Block[] {
  return [
    heading('Labelers'),
    tableOf(labelers, {
      Labeler: ({ name }) => name,
      Answers: ({ answers }) => answers,
      'Median seconds': (row) => decimal(row.median_seconds.value, 1),
      'Agrees with others': ({ agreement }) => percent(agreement.value),
      Laters: ({ laters }) => laters,
      Recusals: ({ recusals }) => recusals,
    }),
  ];
}

export function detailBlocks(report: Report): Block[] {
  const sections = [
    ratesBlocks,
    agreementBlocks,
    disagreementBlocks,
    diagnosticBlocks,
    labelerBlocks,
  ];
  return sections.flatMap((blocksOf) => blocksOf(report));
}
