import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Link } from 'wouter';
import type { operations, Schemas } from '#libs/client';
import { api } from '../../session.js';
import { Field } from '../../ui/form.js';
import { inWords } from '../../ui/format.js';
import { Loaded } from '../../ui/loaded.js';
import { Text } from '../../ui/text.js';
import { Filter, PARTITIONS } from '../parts/inputs.js';
import { Badge } from '../parts/layout.js';
import { type Column, PAGE_ROWS, Pager, Table } from '../parts/table.js';
import { LIVE } from '../queries.js';

type Filters = NonNullable<operations['listResolutions']['parameters']['query']>;

const STATUSES: Schemas['Resolution']['status'][] = [
  'resolved',
  'awaiting_answers',
  'awaiting_adjudication',
  'tied',
  'routing_shortfall',
];

type PairColumn = Column<Schemas['Resolution']>;

const VERDICT_COLUMNS: PairColumn[] = [
  { title: 'Criterion', cell: ({ criterion }) => inWords(criterion) },
  { title: 'Partition', cell: ({ partition }) => inWords(partition) },
  { title: 'Judge', cell: ({ judge }) => <Badge of={judge} /> },
];

const RUN_COLUMNS: PairColumn[] = [
  { title: 'Run', cell: ({ conclusion_id }) => <code>{conclusion_id}</code> },
];

function columnsOf(batch: string, isRubric: boolean): PairColumn[] {
  return [
    {
      title: isRubric ? 'Output' : 'Conclusion',
      look: 'wide',
      cell: ({ pair, conclusion }) => (
        <Link href={`/batches/${batch}/pairs/${pair}`} className="subtle">
          <Text text={conclusion} />
        </Link>
      ),
    },
    ...(isRubric ? RUN_COLUMNS : VERDICT_COLUMNS),
    { title: 'People', cell: ({ human, status }) => <Badge of={human ?? status} /> },
  ];
}

export function Pairs({ batch: { id, sampling } }: { batch: Schemas['Batch'] }) {
  const [filters, setFilters] = useState<Filters>({});
  const [page, setPage] = useState(0);
  const isRubric = Boolean(sampling.rubric);

  // One row beyond the page tells whether another follows.
  const query = { ...filters, offset: page * PAGE_ROWS, limit: PAGE_ROWS + 1 };
  const pairs = useQuery({
    queryKey: ['pairs', id, query],
    queryFn: () => api.get('/api/batches/{id}/resolutions', { params: { path: { id }, query } }),
    placeholderData: keepPreviousData,
    ...LIVE,
  });

  function filter(change: Filters) {
    setFilters({ ...filters, ...change });
    setPage(0);
  }

  return (
    <div className="card panel stack">
      <div className="filters">
        <Filter
          label="Criterion"
          options={sampling.criteria as NonNullable<Filters['criterion']>[]}
          value={filters.criterion}
          onChange={(criterion) => filter({ criterion })}
        />
        <Filter
          label="Status"
          options={STATUSES}
          value={filters.status}
          onChange={(status) => filter({ status })}
        />
        {!isRubric && (
          <Filter
            label="Partition"
            options={PARTITIONS}
            value={filters.partition}
            onChange={(partition) => filter({ partition })}
          />
        )}
        <Field label={isRubric ? 'Run id' : 'Conclusion id'}>
          <input
            onChange={({ target }) => filter({ conclusion_id: target.value.trim() || undefined })}
          />
        </Field>
      </div>
      <Loaded query={pairs}>
        {(rows) => (
          <>
            <Table
              label="Pairs"
              rows={rows.slice(0, PAGE_ROWS)}
              columns={columnsOf(id, isRubric)}
              empty="No pair matches."
            />
            <Pager page={page} hasMore={rows.length > PAGE_ROWS} onPage={setPage} />
          </>
        )}
      </Loaded>
    </div>
  );
}
