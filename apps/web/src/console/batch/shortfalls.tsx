import { groupBy } from 'es-toolkit/array';
import { Link } from 'wouter';
import type { Schemas } from '#libs/client';
import { counted, formatCount, inWords } from '../../ui/format.js';
import { Notice } from '../../ui/notice.js';
import { Badge, Panel } from '../parts/layout.js';
import { LongTable } from '../parts/long-table.js';
import { ForOperators } from '../parts/role.js';

export function Excluded({ excluded }: Schemas['Shortfall']) {
  return (
    <ul>
      {Object.entries(groupBy(excluded, ({ explanation }) => explanation)).map(([why, people]) => (
        <li key={why}>
          <span className="muted">{inWords(why)}:</span> {people.map(({ name }) => name).join(', ')}
        </li>
      ))}
    </ul>
  );
}

export function Shortfalls({ batch }: { batch: Schemas['Batch'] }) {
  const { shortfalls, pairs } = batch.one_more_labeler;
  const listed = batch.shortfalls.length;
  const scope = listed < batch.shortfall_count ? `the first ${formatCount(listed)}` : 'these';

  return (
    <Panel title="Routing shortfalls" about="Tasks that the rules leave too few people to answer.">
      <Notice tone="warn">
        One more labeler would clear {formatCount(shortfalls)} of {scope}, and unblock{' '}
        {counted(pairs, 'pair')}.{' '}
        <ForOperators>
          <Link href="/people">Invite somebody</Link>
        </ForOperators>
      </Notice>
      <LongTable
        label="Shortfalls"
        rows={batch.shortfalls}
        columns={[
          {
            title: 'Conclusion',
            cell: (row) => (
              <Link href={`/batches/${batch.id}/pairs/${row.pair}`}>{row.conclusion_id}</Link>
            ),
          },
          {
            title: 'Page',
            cell: ({ page, tiebreak }) => (
              <>
                {inWords(page)} {tiebreak && <Badge of="tiebreak" />}
              </>
            ),
          },
          { title: 'People short', look: 'number', cell: ({ lacking }) => lacking },
          { title: 'Who is excluded', look: 'wide', cell: (row) => <Excluded {...row} /> },
        ]}
      />
    </Panel>
  );
}
