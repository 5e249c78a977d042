import { useQuery } from '@tanstack/react-query';
import { use } from 'react';
import { Link, Route, Switch, useRoute } from 'wouter';
import type { Schemas } from '#libs/client';
import { api } from '../../session.js';
import { counted, formatCount } from '../../ui/format.js';
import { Loaded } from '../../ui/loaded.js';
import { PairPage } from '../pair/pair-page.js';
import { Confirmed } from '../parts/confirmed.js';
import { Badge, Heading } from '../parts/layout.js';
import { IsOperator } from '../parts/role.js';
import { batchQuery, LIVE, nameOfBatch, useDatasets, withId } from '../queries.js';
import { Comparison } from '../reports/comparison.js';
import { Exports } from '../reports/exports.js';
import { BatchReport } from '../reports/report.js';
import { Overview } from './overview.js';
import { Pairs } from './pairs.js';
import { BatchTimeline } from './timeline.js';

type Batch = Schemas['Batch'];

const VIEWS = [
  { path: '', title: 'Overview', View: Overview },
  { path: 'pairs', title: 'Pairs', View: Pairs },
  { path: 'timeline', title: 'Timeline', View: BatchTimeline },
  { path: 'report', title: 'Report', View: BatchReport, needsJudge: true },
  { path: 'compare', title: 'Compare', View: Comparison, isForOperators: true, needsJudge: true },
  { path: 'exports', title: 'Exports', View: Exports },
];

function About({ batch }: { batch: Batch }) {
  const dataset = useDatasets().data?.find(({ id }) => id === batch.dataset);
  const { n, seed, pilot, rubric } = batch.sampling;

  if (rubric) {
    return (
      <>
        <Badge of={batch.status} /> Rubric <bdi>{rubric.name}</bdi> · {counted(batch.pairs, 'run')},{' '}
        {formatCount(Math.min(rubric.overlap, batch.pairs))} of them for two labelers · seed {seed}
      </>
    );
  }

  return (
    <>
      <Badge of={batch.status} /> <bdi>{dataset?.name}</bdi> · sample size {n} ·{' '}
      {counted(batch.responses, 'labeler')} for each task · seed {seed}
      {pilot && ` · a pilot on ${counted(pilot.length, 'conversation')}`}
    </>
  );
}

function CloseBatch({ id }: { id: string }) {
  return (
    <Confirmed
      look="danger"
      label="Close batch"
      title="Close this batch for good?"
      consequence="No more of it is served, and the tasks that people hold are taken back. What is resolved can still be exported and reported on."
      send={() => api.post('/api/batches/{id}/close', withId(id))}
    />
  );
}

function BatchViews({ batch }: { batch: Batch }) {
  const isOperator = use(IsOperator);
  const [, route] = useRoute('/batches/:id/:view/*?');
  const views = VIEWS.filter(
    ({ isForOperators, needsJudge }) =>
      (isOperator || !isForOperators) && !(needsJudge && batch.sampling.rubric),
  );
  const base = `/batches/${batch.id}`;

  return (
    <>
      <Heading
        title={nameOfBatch(batch)}
        about={<About batch={batch} />}
        actions={isOperator && batch.status === 'open' && <CloseBatch id={batch.id} />}
      />
      <nav className="tabs" aria-label="Batch">
        {views.map(({ path, title }) => (
          <Link
            key={path}
            href={`${base}/${path}`}
            aria-current={path === (route?.view ?? '') && 'page'}
          >
            {title}
          </Link>
        ))}
      </nav>
      <Switch>
        <Route path="/batches/:id/pairs/:pair">
          {({ pair }) => <PairPage key={pair} batch={batch} position={Number(pair)} />}
        </Route>
        {views.map(({ path, View }) => (
          <Route key={path} path={`${base}/${path}`}>
            <View batch={batch} />
          </Route>
        ))}
      </Switch>
    </>
  );
}

export function BatchPage({ id }: { id: string }) {
  const batch = useQuery({ ...batchQuery(id), ...LIVE });
  return <Loaded query={batch}>{(loaded) => <BatchViews batch={loaded} />}</Loaded>;
}
