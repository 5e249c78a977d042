import { z } from 'zod';
import type { RuleSet } from '#events';
import type { Agreement } from '#libs/export';
import { CRITERIA, type Verdict } from '#libs/protocol';
import { KAPPA_FLOOR, reachesKappaFloor } from '#libs/statistics';
import { type Group, placeSchema } from './evidence/groups.js';
import { type Kappa, kappaSpan, verdictKappa } from './measures/kappa.js';
import type { RatesRow } from './measures/rates.js';
import { kappaInWords, percent, range } from './render/words.js';

export const judgeVerdictSchema = placeSchema
  .extend({
    status: z.enum(['usable', 'not_usable', 'undecided']),
    reason: z.string(),
  })
  .meta({ id: 'JudgeVerdict', description: 'The partition and tier are those that it rests on.' });

export type JudgeVerdict = z.infer<typeof judgeVerdictSchema>;
type Finding = Pick<JudgeVerdict, 'status' | 'reason'>;

interface Measured {
  group: Group;
  row: RatesRow;
}

interface LabelQuality {
  agreement: Agreement[];
  rules: RuleSet;
}

function undecided(reason: string): Finding {
  return { status: 'undecided', reason };
}

function findingOf(kappa: Kappa): Finding {
  const span = kappaSpan(kappa);
  if (!span) {
    return undecided(`κ is undefined: ${kappa.reason ?? 'there are too few labels'}.`);
  }

  const figures = `κ is ${kappaInWords(kappa.value)} (${range(span, kappaInWords)})`;
  if (reachesKappaFloor(span.low)) {
    return { status: 'usable', reason: `${figures}, which clears the bar of ${KAPPA_FLOOR}.` };
  }
  if (!reachesKappaFloor(span.high)) {
    return { status: 'not_usable', reason: `${figures}, below the bar of ${KAPPA_FLOOR}.` };
  }
  return undecided(`${figures}: too few labels to tell if it clears ${KAPPA_FLOOR}.`);
}

/** κ if the judge were right on every unresolved pair, or wrong on every one. */
function kappaAssuming(judgeIsRight: boolean, { cells }: Group): Kappa {
  const opposite = { pass: 'fail', fail: 'pass' } satisfies Record<Verdict, Verdict>;
  const ratings = cells.flatMap(({ labels, omitted, drawnWeight }, position) =>
    [
      ...labels,
      ...omitted.map(({ judge }) => ({ judge, human: judgeIsRight ? judge : opposite[judge] })),
    ].map(({ judge, human }) => ({ judge, human, weight: drawnWeight, stratum: `${position}` })),
  );
  return verdictKappa(ratings);
}

/** A finding stands only if what is unlabeled could not overturn it. */
function settledFinding({ group, row }: Measured): Finding {
  const covered = row.human_failure.covered_share;
  if (covered === null) {
    return undecided('No conclusion was eligible.');
  }
  if (covered < 1) {
    return undecided(`The labels cover only ${percent(covered)} of the conclusions.`);
  }

  const finding = findingOf(row.kappa);
  if (finding.status === 'undecided' || row.omitted === 0) {
    return finding;
  }
  const contrary = findingOf(kappaAssuming(finding.status === 'not_usable', group));
  return contrary.status === finding.status
    ? finding
    : undecided(`${finding.reason} But the unresolved pairs (${row.omitted}) could change that.`);
}

/** A batch that was closed unfinished stays pending for good, so its value so far must do. */
function doubtOfLabels(criterion: string, { agreement, rules }: LabelQuality): string | null {
  const judgments = CRITERIA.find(({ name }) => name === criterion)?.judgments;
  const scored = judgments?.find(({ diagnostic }) => !diagnostic)?.name ?? criterion;
  const own = agreement.filter(({ judgment }) => judgment === scored);
  const doubt = 'labelers disagree with one another too often to tell whose error it is';

  if (own.some(({ status }) => status === 'fix the guide and relabel')) {
    return `The ${doubt}: fix the guide and relabel.`;
  }
  const isLowSoFar = own.some(
    ({ status, value }) =>
      status === 'pending' && value !== null && value < rules.agreement_threshold,
  );
  return isLowSoFar ? `So far, the ${doubt}.` : null;
}

function verdictOf(headline: Measured, all: Measured[], quality: LabelQuality): Finding {
  const { criterion, tier } = headline.row;
  const doubt = doubtOfLabels(criterion, quality);
  if (doubt) {
    return undecided(doubt);
  }

  const finding = settledFinding(headline);
  const holdout = all.find(({ row }) => row.partition === 'holdout' && row.tier === tier);
  if (finding.status === 'usable' && holdout && settledFinding(holdout).status === 'not_usable') {
    return undecided(
      `${finding.reason} But on the holdout it is ${kappaInWords(holdout.row.kappa.value)}: ` +
        'the prompt may be fitted to the other labels.',
    );
  }
  return finding;
}

/** One verdict for each criterion, from its first populated row: non-holdout, primary tier. */
export function verdictsOf(measured: Measured[], quality: LabelQuality): JudgeVerdict[] {
  const criteria = new Set(measured.map(({ row }) => row.criterion));
  return [...criteria].flatMap((criterion) => {
    const own = measured.filter(({ row }) => row.criterion === criterion);
    const headline = own.find(({ row }) => row.population > 0) ?? own[0];
    return headline ? { ...headline.group.place, ...verdictOf(headline, own, quality) } : [];
  });
}
