import type { ReactNode } from 'react';
import type { Schemas } from '#libs/client';
import { formatDecimal, formatShare, inWords } from '../../ui/format.js';
import { Badge, Figures } from '../parts/layout.js';
import { LongTable } from '../parts/long-table.js';
import { nameOfBatch, useBatches } from '../queries.js';

interface Change {
  batch: string;
  before: unknown;
  after: unknown;
}

interface ChangesProps<Row extends Change> {
  title: string;
  rows: Row[];
  subject: (row: Row) => string;
  show: (value: Row['before']) => ReactNode;
}

function Changes<Row extends Change>({ title, rows, subject, show }: ChangesProps<Row>) {
  const names = new Map(useBatches().data?.map((batch) => [batch.id, nameOfBatch(batch)]));

  return (
    rows.length > 0 && (
      <>
        <h3>{title}</h3>
        <LongTable
          label={title}
          rows={rows}
          columns={[
            { title: 'Batch', cell: ({ batch }) => <bdi>{names.get(batch) ?? batch}</bdi> },
            { title: 'What', look: 'wide', cell: subject },
            { title: 'Before', cell: ({ before }) => show(before) },
            { title: 'After', cell: ({ after }) => show(after) },
          ]}
        />
      </>
    )
  );
}

const listed = (...names: (string | null)[]) =>
  names.flatMap((name) => (name ? inWords(name) : [])).join(' · ');
const pairOf = (row: { criterion: string; conclusion_id: string }) =>
  `${inWords(row.criterion)} · ${row.conclusion_id}`;
const badgeOf = (value: string | null) => <Badge of={value ?? 'unresolved'} />;

export function RuleEffects({ effects }: { effects: Schemas['Reprojection'] }) {
  return (
    <>
      <Figures
        figures={{
          'Human verdicts changed': effects.changed.length,
          'Judge verdicts changed': effects.judge_changed.length,
          'Rates changed': effects.rates_changed.length,
          'Agreement statuses changed': effects.agreement_changed.length,
        }}
      />
      <Changes
        title="Rates"
        rows={effects.rates_changed}
        subject={(row) => listed(row.criterion, row.tier, row.partition, row.rate)}
        show={formatShare}
      />
      <Changes title="Human verdicts" rows={effects.changed} subject={pairOf} show={badgeOf} />
      <Changes
        title="Judge verdicts"
        rows={effects.judge_changed}
        subject={pairOf}
        show={badgeOf}
      />
      <Changes
        title="Agreement"
        rows={effects.agreement_changed}
        subject={({ judgment }) => inWords(judgment)}
        show={badgeOf}
      />
      <Changes
        title="Weights"
        rows={effects.weights_changed}
        subject={(row) => listed(row.criterion, row.stratum, row.partition)}
        show={formatDecimal}
      />
    </>
  );
}
