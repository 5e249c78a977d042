import { useQuery } from '@tanstack/react-query';
import type { Schemas } from '#libs/client';
import { api } from '../../session.js';
import { formatTime, inWords } from '../../ui/format.js';
import { Loaded } from '../../ui/loaded.js';
import { Text } from '../../ui/text.js';
import { Timeline } from '../batch/timeline.js';
import { Badge, Panel } from '../parts/layout.js';
import { LongTable } from '../parts/long-table.js';
import { Table } from '../parts/table.js';
import { LIVE } from '../queries.js';
import { PairTask } from './pair-task.js';
import { nameOfKey, spell, Value } from './value.js';

type Pair = Schemas['Pair'];

function ConclusionOrigin({ conclusion_id, conversation_id, stratum, partition, tier }: Pair) {
  return (
    <>
      <code>{conclusion_id}</code> from <code>{conversation_id}</code> · Stratum: {inWords(stratum)}{' '}
      · {inWords(partition)}
      {tier && ` · ${inWords(tier)} tier`}
    </>
  );
}

function RunOrigin({ conclusion_id, stratum }: Pair) {
  return (
    <>
      Run <code>{conclusion_id}</code>
      {stratum && ` · Stratum: ${stratum}`}
    </>
  );
}

function Verdicts({ pair }: { pair: Pair }) {
  return (
    <div className="fields">
      <Panel title="People" actions={<Badge of={pair.human ?? pair.status} />}>
        <Table
          label="Resolved fields"
          rows={Object.entries(pair.fields)}
          columns={[
            { title: 'Field', cell: ([field]) => nameOfKey(field) },
            { title: 'Mode', cell: ([, { value }]) => (value === null ? '–' : spell(value)) },
            {
              title: 'Votes',
              look: 'wide',
              cell: ([, { votes }]) =>
                votes.map(({ value, count }) => `${spell(value)} ×${count}`).join(', '),
            },
          ]}
        />
      </Panel>
      {pair.judge !== null && (
        <Panel title="Judge" actions={<Badge of={pair.judge} />}>
          <Value of={pair.judge_output} />
        </Panel>
      )}
    </div>
  );
}

function Exposures({ exposures }: Pair) {
  return (
    <Panel title="Exposure" about="Who has seen the conversations of this pair, in order.">
      <LongTable
        label="Exposures"
        rows={exposures}
        empty="Nobody has."
        columns={[
          { title: 'When', cell: ({ at }) => formatTime(at) },
          { title: 'Person', cell: ({ name }) => <bdi>{name}</bdi> },
          { title: 'Conversation', cell: (row) => <code>{row.conversation_id}</code> },
          { title: 'Through', cell: ({ page, cause }) => inWords(page ?? cause) },
        ]}
      />
    </Panel>
  );
}

export function PairPage({ batch, position }: { batch: Schemas['Batch']; position: number }) {
  const path = { id: batch.id, pair: String(position) };
  const query = useQuery({
    queryKey: ['pair', path],
    queryFn: () => api.get('/api/batches/{id}/pairs/{pair}', { params: { path } }),
    ...LIVE,
  });

  return (
    <Loaded query={query}>
      {(pair) => (
        <>
          <div className="conclusion exhibit">
            <h2 className="eyebrow">
              Pair {position} · {pair.criterion}
            </h2>
            <Text text={pair.conclusion} />
            <p className="hint">
              {batch.sampling.rubric ? (
                <RunOrigin {...pair} />
              ) : (
                <ConclusionOrigin {...pair} />
              )}{' '}
            </p>
          </div>
          <Verdicts pair={pair} />
          <Panel title="Tasks and answers">
            <ol>
              {pair.tasks.map((task) => (
                <PairTask key={task.task} batch={batch} pair={pair} task={task} />
              ))}
            </ol>
          </Panel>
          {!batch.sampling.rubric && <Exposures {...pair} />}
          <Panel title="History">
            <Timeline id={batch.id} filters={{ pair: position }} />
          </Panel>
        </>
      )}
    </Loaded>
  );
}
