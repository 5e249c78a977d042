import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { sumBy } from 'es-toolkit/math';
import { useState } from 'react';
import type { Schemas } from '#libs/client';
import { GuideDrawer } from '../../guides.js';
import { api } from '../../session.js';
import { Button } from '../../ui/button.js';
import { formatCount, formatDecimal, formatShare, inWords } from '../../ui/format.js';
import { Loaded } from '../../ui/loaded.js';
import { Notice } from '../../ui/notice.js';
import { Cells } from '../parts/cells.js';
import { Badge, Figures, Meter, Panel, Presence } from '../parts/layout.js';
import { Table } from '../parts/table.js';
import { withId } from '../queries.js';
import { Shortfalls } from './shortfalls.js';

type Batch = Schemas['Batch'];

const STATISTICS = { fleiss: 'Fleiss’ κ', krippendorff: 'Krippendorff’s α' };

/** A batch can end with tasks open, such as diagnostic tiebreaks that nobody may take. */
function stillNeeded({ status }: Batch, pages: { remaining: number }[]): number {
  return status === 'open' ? sumBy(pages, ({ remaining }) => remaining) : 0;
}

function Criteria({ batch }: { batch: Batch }) {
  const [guide, setGuide] = useState<string | null>(null);

  return (
    <Panel title="Progress by criterion" about="A pair is one conclusion under one criterion.">
      <Table
        label="Criteria"
        rows={batch.criteria}
        columns={[
          {
            title: 'Criterion',
            cell: ({ criterion }) => <span className="label">{inWords(criterion)}</span>,
          },
          {
            title: 'Pairs resolved',
            cell: (row) => <Meter label="Pairs resolved" done={row.resolved} total={row.pairs} />,
          },
          {
            title: 'Answers',
            look: 'number',
            cell: ({ pages }) => sumBy(pages, ({ answers }) => answers),
          },
          {
            title: 'Still needed',
            look: 'number',
            cell: ({ pages }) => stillNeeded(batch, pages),
          },
          {
            title: 'In hand',
            look: 'number',
            cell: ({ pages }) => sumBy(pages, ({ leased }) => leased),
          },
          {
            title: 'Tiebreaks',
            look: 'number',
            cell: ({ pages }) => sumBy(pages, ({ tiebreaks }) => tiebreaks),
          },
          {
            title: 'Guide',
            cell: ({ criterion }) => (
              <Button look="small" onPress={() => setGuide(criterion)}>
                Read
              </Button>
            ),
          },
        ]}
      />
      {guide && <GuideDrawer batch={batch.id} criterion={guide} onClose={() => setGuide(null)} />}
    </Panel>
  );
}

function Agreement({ batch: { id, revision, rules } }: { batch: Batch }) {
  const agreement = useQuery({
    queryKey: ['agreement', id, revision],
    queryFn: () => api.get('/api/batches/{id}/agreement', withId(id)),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });

  return (
    <Panel
      title="Agreement between labelers"
      about={`From initial answers only. It must reach ${rules.agreement_threshold} once every pair is resolved.`}
    >
      <Loaded query={agreement}>
        {(rows) => (
          <Table
            label="Agreement"
            rows={rows}
            columns={[
              { title: 'Judgment', cell: ({ judgment }) => inWords(judgment) },
              { title: 'Statistic', cell: ({ statistic }) => STATISTICS[statistic] },
              { title: 'Value', look: 'number', cell: ({ value }) => formatDecimal(value) },
              {
                title: 'Raw agreement',
                look: 'number',
                cell: (row) => formatShare(row.raw_agreement),
              },
              { title: 'Units', look: 'number', cell: ({ units }) => units },
              {
                title: 'One adjudicator',
                look: 'number',
                cell: (row) => formatShare(row.single_adjudicator_share),
              },
              {
                title: 'Status',
                cell: ({ status, reason }) => (
                  <>
                    <Badge of={status} /> <span className="hint">{reason && inWords(reason)}</span>
                  </>
                ),
              },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}

function Labelers({ batch }: { batch: Batch }) {
  return (
    <Panel title="Progress by labeler">
      <Table
        label="Labelers"
        rows={batch.people}
        columns={[
          { title: 'Name', cell: ({ name }) => <bdi>{name}</bdi> },
          { title: 'Status', cell: (person) => <Presence {...person} /> },
          { title: 'Answers', look: 'number', cell: ({ answers }) => answers },
          { title: 'In hand', look: 'number', cell: ({ leased }) => leased },
          { title: 'Put off', look: 'number', cell: ({ laters }) => laters },
          { title: 'Recused', look: 'number', cell: ({ recusals }) => recusals },
          { title: 'Retracted', look: 'number', cell: ({ retractions }) => retractions },
        ]}
      />
    </Panel>
  );
}

export function Overview({ batch }: { batch: Batch }) {
  const pages = batch.criteria.flatMap((criterion) => criterion.pages);

  return (
    <>
      <Figures
        figures={{
          'Pairs resolved': `${formatCount(batch.resolved)} of ${formatCount(batch.pairs)}`,
          'Answers given': sumBy(pages, ({ answers }) => answers),
          'Answers still needed': stillNeeded(batch, pages),
          'Routing shortfalls': batch.shortfall_count,
        }}
      />
      {batch.sampling.rubric && (
        <Notice>
          To compare a judge with these labels, run{' '}
          <code>falinks rubric calibrate rubric.yaml {batch.id} judge.jsonl</code>
        </Notice>
      )}
      <Criteria batch={batch} />
      {batch.shortfall_count > 0 && <Shortfalls batch={batch} />}
      <Agreement batch={batch} />
      <Labelers batch={batch} />
      <Panel title="Sample">
        <Cells {...batch} />
      </Panel>
    </>
  );
}
