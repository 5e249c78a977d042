import { xor } from 'es-toolkit/array';
import { use, useState } from 'react';
import { Link } from 'wouter';
import type { Schemas } from '#libs/client';
import { counted, formatTime } from '../ui/format.js';
import { Loaded } from '../ui/loaded.js';
import { Badge, Heading, Meter } from './parts/layout.js';
import { ForOperators, IsOperator } from './parts/role.js';
import { type Column, Table } from './parts/table.js';
import { nameOfBatch, useBatches, useDatasets, usePeople } from './queries.js';

type Batch = Schemas['BatchSummary'];

function FirstSteps() {
  const datasets = useDatasets().data ?? [];
  const labelers = usePeople().data?.filter(({ role, active }) => role === 'labeler' && active);
  const steps = [
    {
      path: '/datasets',
      title: 'Add a dataset',
      text: 'Conversations, conclusions and the judge’s verdicts. There is an example to try.',
      done: datasets.length > 0 && counted(datasets.length, 'dataset'),
    },
    {
      path: '/people',
      title: 'Invite labelers',
      text: 'Each gets a link. Two are enough to try it. For two answers to each task, have six.',
      done: labelers && labelers.length >= 2 && counted(labelers.length, 'labeler'),
    },
    {
      path: '/batches/new',
      title: 'Plan a batch',
      text: 'See what it would cost and what it would tell you, then start it.',
    },
  ];

  return (
    <ol className="first-steps">
      {steps.map(({ path, title, text, done }, index) => (
        <li key={path} className="card panel stack tight">
          <span className={`badge ${done ? 'good' : 'plain'}`}>
            {done ? `Done: ${done}` : `Step ${index + 1}`}
          </span>
          <h2>
            <Link href={path}>{title}</Link>
          </h2>
          <p className="muted">{text}</p>
        </li>
      ))}
    </ol>
  );
}

function BatchList({ batches }: { batches: Batch[] }) {
  const datasets = useDatasets().data;
  const [pooled, setPooled] = useState<string[]>([]);

  const columns: Column<Batch>[] = [
    {
      title: 'Batch',
      cell: (batch) => (
        <Link href={`/batches/${batch.id}`} className="label" dir="auto">
          {nameOfBatch(batch)}
        </Link>
      ),
    },
    { title: 'Status', cell: ({ status }) => <Badge of={status} /> },
    { title: 'Dataset', cell: ({ dataset }) => datasets?.find(({ id }) => id === dataset)?.name },
    {
      title: 'Pairs resolved',
      cell: ({ resolved, pairs }) => <Meter label="Pairs resolved" done={resolved} total={pairs} />,
    },
    { title: 'Shortfalls', look: 'number', cell: (batch) => batch.shortfall_count },
    { title: 'Started', cell: (batch) => formatTime(batch.created_at) },
  ];
  const pooling: Column<Batch> = {
    title: 'Combine',
    cell: (batch) => (
      <input
        type="checkbox"
        aria-label={`Combine ${nameOfBatch(batch)}`}
        checked={pooled.includes(batch.id)}
        onChange={() => setPooled(xor(pooled, [batch.id]))}
      />
    ),
  };

  return (
    <div className="card panel stack">
      <Table
        label="Batches"
        rows={batches.toReversed()}
        keyOf={({ id }) => id}
        columns={batches.length > 1 ? [...columns, pooling] : columns}
        empty="No batch has been started yet."
      />
      {pooled.length > 1 && (
        <Link href={`/report/${pooled.join(',')}`}>
          One report on these {pooled.length} batches
        </Link>
      )}
    </div>
  );
}

export function BatchesPage() {
  const isOperator = use(IsOperator);

  return (
    <>
      <Heading
        title="Batches"
        about="A batch samples judged conclusions, and has people label them blind."
        actions={
          <ForOperators>
            <Link href="/batches/new" className="button primary">
              New batch
            </Link>
          </ForOperators>
        }
      />
      <Loaded query={useBatches()}>
        {(batches) =>
          batches.length === 0 && isOperator ? <FirstSteps /> : <BatchList batches={batches} />
        }
      </Loaded>
    </>
  );
}
