import type { Schemas } from '#libs/client';
import { counted, percent } from '#libs/wording';
import { paragraphs, section } from '../../terminal/table.js';
import { spaced, withTier } from '../../terminal/words.js';

type Plan = Schemas['Plan'];

const OUTLOOKS = {
  likely: 'likely to finish',
  unlikely: 'unlikely to finish',
  impossible: 'cannot finish',
};

export function describeWorkload({ pairs, workload }: Plan): string {
  const { tasks, answers, conversation_reads, hours } = workload;
  return (
    `${counted(pairs, 'pair')} make ${counted(tasks, 'task')}: up to ${counted(answers, 'answer')} before tiebreaks, ` +
    `${counted(conversation_reads, 'conversation read')}, roughly ${counted(hours, 'hour')} of labeling.`
  );
}

export function describeSampling({ cells, sampling }: Pick<Plan, 'cells' | 'sampling'>): string {
  const { seed, n, responses, pilot, left_out, ineligible, moved } = sampling;
  const terms = [
    `n = ${n}`,
    counted(responses, 'response'),
    `seed ${seed}`,
    ...(pilot ? [`a pilot on ${counted(pilot.length, 'conversation')}`] : []),
    ...left_out.map((batch) => `without the conversations of ${batch}`),
  ];

  return paragraphs(
    section(`Cells (${terms.join(', ')})`, cells, {
      Criterion: ({ criterion }) => criterion,
      Stratum: ({ stratum }) => stratum,
      Partition: ({ partition }) => partition,
      Population: ({ population }) => population,
      Target: ({ target }) => target,
      Sampled: ({ sampled }) => sampled,
      Shortfall: ({ shortfall }) => shortfall,
      Weight: ({ weight }) => weight?.toFixed(2) ?? null,
    }),
    section('Not eligible', ineligible, {
      Criterion: ({ criterion }) => criterion,
      Reason: ({ reason }) => spaced(reason),
      Conclusions: ({ count }) => count,
    }),
    section(
      'In another partition than in an earlier batch',
      moved.filter(({ count }) => count > 0),
      { Criterion: ({ criterion }) => criterion, Conclusions: ({ count }) => count },
    ),
  );
}

export function describePlan(plan: Plan): string {
  const { active, outlook, advice } = plan.roster;
  return paragraphs(
    describeSampling(plan),
    section('Expected 95% intervals', plan.intervals, {
      Criterion: withTier,
      Partition: ({ partition }) => partition,
      Rate: ({ rate }) => spaced(rate),
      Labels: ({ n }) => n,
      'Top if no errors': ({ high_with_no_errors }) => percent(high_with_no_errors),
      'Width at 10%': ({ width_at_10_percent }) => percent(width_at_10_percent),
      'Width at 50%': ({ width_at_50_percent }) => percent(width_at_50_percent),
    }),
    section('Already exposed', plan.exposure, {
      Conversations: ({ conversations }) => conversations,
      Pairs: ({ pairs }) => pairs,
      Labeler: ({ name }) => name,
    }),
    describeWorkload(plan),
    `A roster of ${counted(active, 'active labeler')}: ${OUTLOOKS[outlook]}. ${advice}`,
  );
}
