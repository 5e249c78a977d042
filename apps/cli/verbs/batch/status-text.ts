import type { Schemas } from '#libs/client';
import { counted, percent } from '#libs/wording';
import { nameAndId } from '../../service/index.js';
import { paragraphs, section } from '../../terminal/table.js';
import { presenceOf, spaced } from '../../terminal/words.js';
import { describeSampling } from './plan-text.js';

type Status = Schemas['Batch'] & { agreement: Schemas['Agreement'][] };

const FIRST_SHORTFALLS = 5;

export function describeShortfall(shortfall: Schemas['Shortfall']): string {
  const { pair, conclusion_id, page, tiebreak, lacking, allowed, excluded } = shortfall;
  const task = `${page}${tiebreak ? ' tiebreak' : ''}`;
  return [
    `Pair ${pair} (conclusion ${conclusion_id}): its ${task} lacks ${counted(lacking, 'labeler')}.`,
    ...allowed.map(({ name }) => `  ${name} may take it`),
    ...excluded.map(({ name, explanation }) => `  ${name} ${explanation}`),
  ].join('\n');
}

function describeShortfalls(batch: Status, full = false): string {
  const { shortfalls, shortfall_count, one_more_labeler: relief } = batch;
  if (shortfalls.length === 0) {
    return '';
  }

  const shown = full ? shortfalls : shortfalls.slice(0, FIRST_SHORTFALLS);
  const hidden = shortfall_count - shown.length;
  const where = full ? '"falinks batch tasks --shortfall"' : '--full';
  return paragraphs(
    `${counted(shortfall_count, 'routing shortfall')}. One new labeler would clear ` +
      `${relief.shortfalls} of them, and free ${counted(relief.pairs, 'pair')}.`,
    ...shown.map(describeShortfall),
    hidden > 0 ? `For ${hidden} more, use ${where}.` : '',
  );
}

export function describeStatus(batch: Status, { full }: { full?: boolean }): string {
  const { status, revision, resolved, pairs, criteria } = batch;
  return paragraphs(
    `Batch ${nameAndId(batch)} is ${status} at revision ${revision}: ` +
      `${resolved.toLocaleString('en')} of ${counted(pairs, 'pair')} resolved.`,
    section('Criteria', criteria, {
      Criterion: ({ criterion }) => criterion,
      Pairs: (row) => row.pairs,
      Resolved: (row) => row.resolved,
    }),
    section(
      'Pages',
      criteria.flatMap(({ pages }) => pages),
      {
        Page: ({ page }) => page,
        Tasks: ({ tasks }) => tasks,
        Tiebreaks: ({ tiebreaks }) => tiebreaks,
        Answers: ({ answers }) => answers,
        Remaining: ({ remaining }) => remaining,
        Leased: ({ leased }) => leased,
        Shortfalls: ({ shortfalls }) => shortfalls,
      },
    ),
    section('Agreement between labelers', batch.agreement, {
      Judgment: ({ judgment }) => judgment,
      Statistic: ({ statistic }) => statistic,
      Value: ({ value }) => value?.toFixed(3) ?? null,
      Raw: ({ raw_agreement }) => percent(raw_agreement),
      Units: ({ units }) => units,
      Status: (row) => (row.reason ? `${row.status} (${spaced(row.reason)})` : row.status),
    }),
    section('Labelers', batch.people, {
      Status: presenceOf,
      Answers: ({ answers }) => answers,
      Leased: ({ leased }) => leased,
      Laters: ({ laters }) => laters,
      Recusals: ({ recusals }) => recusals,
      Retractions: ({ retractions }) => retractions,
      Name: ({ name }) => name,
    }),
    full ? describeSampling(batch) : '',
    describeShortfalls(batch, full),
  );
}
