import type { Cell } from '#libs/export';
import { counted } from '#libs/wording';
import type { Report } from '../schema.js';
import { type Block, type Columns, fold, heading, paragraph, tableOf } from './blocks.js';
import { decimal, partitionName } from './words.js';

const CELL_COLUMNS: Columns<Omit<Cell, 'target' | 'shortfall' | 'tiers'>> = {
  Criterion: ({ criterion }) => criterion,
  Stratum: ({ stratum }) => stratum,
  Partition: ({ partition }) => partitionName(partition),
  Eligible: ({ population }) => population,
  Sampled: ({ sampled }) => sampled,
  Resolved: ({ resolved }) => resolved,
  Weight: ({ weight }) => decimal(weight),
};

function tiersInWords({ tiers }: Cell): string[] {
  return Object.entries(tiers ?? {}).map(
    ([tier, { selected, eligible }]) => `${tier} ${selected}/${eligible}`,
  );
}

function batchBlock({ batch, dataset, head, sampling, cells }: Report['batches'][number]): Block {
  const { seed, n, responses, pilot, left_out: leftOut } = sampling;
  const ineligible = sampling.ineligible.map(
    ({ criterion, reason, count }) => `${count} for ${criterion} (${reason.replaceAll('_', ' ')})`,
  );
  const moved = sampling.moved
    .filter(({ count }) => count > 0)
    .map(({ criterion, count }) => `${count} for ${criterion}`);
  const sentences = [
    `Dataset ${dataset}, seed ${seed}, n = ${n}, ${counted(responses, 'response')} a task.`,
    pilot && `A pilot on ${counted(pilot.length, 'conversation')}.`,
    leftOut.length > 0 && `It leaves out the conversations of ${leftOut.join(', ')}.`,
    `Ineligible: ${ineligible.join(', ') || 'none'}.`,
    moved.length > 0 && `Moved from their earlier partition: ${moved.join(', ')}.`,
  ];

  return fold(`Batch ${batch}`, [
    paragraph(sentences.filter(Boolean).join(' ')),
    tableOf<Cell>(cells, {
      ...CELL_COLUMNS,
      Target: ({ target }) => target,
      Shortfall: ({ shortfall }) => shortfall,
      'Selected/eligible': tiersInWords,
    }),
    paragraph(`Its last event has the hash ${head}.`, 'muted'),
  ]);
}

function combinedBlock({ cells, relabeled, conflicting }: Report): Block {
  return fold('The batches together', [
    paragraph(
      `Several batches resolved ${counted(relabeled, 'pair')}, ${conflicting} of them with ` +
        'different verdicts. Each counts once, with its latest label.',
    ),
    tableOf<Report['cells'][number]>(cells, {
      ...CELL_COLUMNS,
      Batches: ({ batches }) => batches,
    }),
  ]);
}

export function samplingBlocks(report: Report): Block[] {
  const rules = Object.entries(report.rules);
  return [
    heading('Sampling and rules'),
    ...report.batches.map(batchBlock),
    ...(report.batches.length > 1 ? [combinedBlock(report)] : []),
    fold('Rules', [
      tableOf(rules, { Rule: ([name]) => name, Value: ([, value]) => [value].flat().join(', ') }),
    ]),
  ];
}
