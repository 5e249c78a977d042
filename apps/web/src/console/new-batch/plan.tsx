import type { ReactNode } from 'react';
import type { Schemas } from '#libs/client';
import { formatShare, inWords } from '../../ui/format.js';
import { Notice } from '../../ui/notice.js';
import { Cells } from '../parts/cells.js';
import { Figures, Panel } from '../parts/layout.js';
import { Table } from '../parts/table.js';

const OUTLOOK_TONES = { likely: 'good', unlikely: 'warn', impossible: 'bad' } as const;

export function Plan({ plan, children }: { plan: Schemas['Plan']; children: ReactNode }) {
  const { pairs, workload, roster, intervals, exposure } = plan;

  return (
    <Panel title="The plan" about="Nothing has been started. Tiebreaks will add some work.">
      <Figures
        figures={{
          Pairs: pairs,
          Answers: workload.answers,
          'Hours in all, roughly': workload.hours.toFixed(1),
          'Active labelers': roster.active,
          'Recommended labelers': roster.recommended,
        }}
      />
      <Notice tone={OUTLOOK_TONES[roster.outlook]}>{roster.advice}</Notice>
      {exposure.length > 0 && (
        <Table
          label="Earlier exposure"
          rows={exposure}
          columns={[
            { title: 'Already exposed', cell: ({ name }) => <bdi>{name}</bdi> },
            {
              title: 'Conversations seen',
              look: 'number',
              cell: ({ conversations }) => conversations,
            },
            {
              title: 'Pairs that they cannot answer blind',
              look: 'number',
              cell: (person) => person.pairs,
            },
          ]}
        />
      )}
      <details>
        <summary>How precise the rates will be</summary>
        <Table
          label="Forecast intervals"
          rows={intervals}
          columns={[
            {
              title: 'Criterion',
              cell: ({ criterion, tier }) => inWords(criterion) + (tier ? ` (${tier})` : ''),
            },
            { title: 'Partition', cell: ({ partition }) => inWords(partition) },
            { title: 'Rate', cell: ({ rate }) => inWords(rate) },
            { title: 'Labels', look: 'number', cell: ({ n }) => n },
            {
              title: 'At most, if no error',
              look: 'number',
              cell: (row) => formatShare(row.high_with_no_errors),
            },
            {
              title: 'Width at 10%',
              look: 'number',
              cell: (row) => formatShare(row.width_at_10_percent),
            },
            {
              title: 'Width at 50%',
              look: 'number',
              cell: (row) => formatShare(row.width_at_50_percent),
            },
          ]}
        />
      </details>
      <Cells {...plan} />
      {children}
    </Panel>
  );
}
