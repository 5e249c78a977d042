import type { Schemas } from '#libs/client';
import { type Columns, paragraphs, section } from '../../terminal/table.js';
import { minute, withTier } from '../../terminal/words.js';
import { describeShortfall } from './status-text.js';

export const TASK_COLUMNS: Columns<Schemas['QueuedTask']> = {
  Pair: ({ pair }) => pair.toString(),
  Page: ({ page }) => page,
  Group: ({ group }) => group,
  Status: ({ status }) => status,
  Slots: ({ slots }) => slots,
  Answers: ({ answers }) => answers,
  Leased: ({ leased }) => leased,
  Notes: ({ tiebreak, shortfall }) =>
    [tiebreak && 'tiebreak', shortfall && 'shortfall'].filter(Boolean).join(', '),
};

export const EXPOSURE_COLUMNS: Columns<Schemas['Exposure']> = {
  Revision: ({ revision }) => revision.toString(),
  At: ({ at }) => minute(at),
  Conversation: ({ conversation_id, conversation }) => conversation_id ?? conversation,
  Through: ({ page, cause }) => page ?? cause,
  Batch: ({ batch }) => batch,
  Labeler: ({ name }) => name,
};

export const RESOLUTION_COLUMNS: Columns<Schemas['Resolution']> = {
  Pair: ({ pair }) => pair.toString(),
  Conclusion: ({ conclusion_id }) => conclusion_id,
  Criterion: withTier,
  Partition: ({ partition }) => partition,
  Status: ({ status }) => status,
  Judge: ({ judge }) => judge,
  Human: ({ human }) => human,
  Modes: ({ fields }) =>
    Object.entries(fields)
      .flatMap(([name, { value }]) => (value === null ? [] : `${name}=${value}`))
      .join(' '),
};

/** A rubric's pair has no verdicts. Its label is among the fields. */
function verdictsOf({ judge, human }: Schemas['Pair']): string {
  return judge === null ? '' : ` Judge: ${judge}. Human: ${human ?? 'none yet'}.`;
}

export function describePair(pair: Schemas['Pair']): string {
  const attempts = pair.tasks.flatMap(({ page, tiebreak, attempts }) =>
    attempts.map((attempt) => ({ ...attempt, page: tiebreak ? `${page} (tiebreak)` : page })),
  );
  return paragraphs(
    `Pair ${pair.pair}: ${withTier(pair)} of conclusion ${pair.conclusion_id}, ${pair.partition}.\n` +
      `  ${pair.conclusion}\n` +
      `Status: ${pair.status}.${verdictsOf(pair)}`,
    section('Fields', Object.entries(pair.fields), {
      Field: ([name]) => name,
      Mode: ([, { value }]) => (value === null ? null : String(value)),
      Votes: ([, { votes }]) => votes.map(({ value, count }) => `${value} × ${count}`).join(', '),
    }),
    section('Answers', attempts, {
      Lease: ({ lease }) => lease,
      Page: ({ page }) => page,
      Status: ({ status }) => status,
      Labeler: ({ name }) => name,
      Answer: ({ answer }) => (answer == null ? null : JSON.stringify(answer)),
    }),
    ...pair.shortfalls.map(describeShortfall),
  );
}
