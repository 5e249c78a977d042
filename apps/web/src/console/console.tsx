import { Link, Route, Router, Switch, useLocation } from 'wouter';
import { useHashLocation } from 'wouter/use-hash-location';
import type { Schemas } from '#libs/client';
import { TopBar } from '../ui/top-bar.js';
import { BatchPage } from './batch/batch-page.js';
import { BatchesPage } from './batches-page.js';
import './console.css';
import { DatasetsPage } from './datasets-page.js';
import { NewBatchPage } from './new-batch/new-batch-page.js';
import { Heading } from './parts/layout.js';
import { IsOperator } from './parts/role.js';
import { PeoplePage } from './people/people-page.js';
import { CombinedReportPage } from './reports/report.js';
import { RulesPage } from './rules/rules-page.js';

const SECTIONS = [
  { path: '/datasets', title: 'Datasets' },
  { path: '/people', title: 'People' },
  { path: '/rules', title: 'Rules' },
];

function Navigation() {
  const [location] = useLocation();
  const current = SECTIONS.find(({ path }) => path === location)?.path ?? '/';

  return (
    <nav className="tabs" aria-label="Console">
      {[{ path: '/', title: 'Batches' }, ...SECTIONS].map(({ path, title }) => (
        <Link key={path} href={path} aria-current={path === current && 'page'}>
          {title}
        </Link>
      ))}
    </nav>
  );
}

export default function Console({ me }: { me: Schemas['Identity'] }) {
  const isOperator = me.role === 'operator';

  return (
    <IsOperator value={isOperator}>
      <Router hook={useHashLocation}>
        <TopBar name={isOperator ? me.name : `${me.name} (read-only)`}>
          <Navigation />
        </TopBar>
        <main className="console stack">
          <Switch>
            <Route path="/" component={BatchesPage} />
            <Route path="/datasets" component={DatasetsPage} />
            <Route path="/people" component={PeoplePage} />
            <Route path="/rules" component={RulesPage} />
            {isOperator && <Route path="/batches/new" component={NewBatchPage} />}
            <Route path="/batches/:id/*?">{({ id }) => <BatchPage key={id} id={id} />}</Route>
            <Route path="/report/:ids">
              {({ ids }) => <CombinedReportPage batches={ids.split(',')} />}
            </Route>
            <Route>
              <Heading title="There is no such page" />
            </Route>
          </Switch>
        </main>
      </Router>
    </IsOperator>
  );
}
