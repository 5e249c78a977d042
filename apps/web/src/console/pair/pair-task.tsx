import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { Schemas } from '#libs/client';
import { api } from '../../session.js';
import { counted, formatTime, inWords } from '../../ui/format.js';
import { Loaded } from '../../ui/loaded.js';
import { Notice } from '../../ui/notice.js';
import { Text } from '../../ui/text.js';
import { Excluded } from '../batch/shortfalls.js';
import { Confirmed } from '../parts/confirmed.js';
import { ReasonField } from '../parts/inputs.js';
import { Badge } from '../parts/layout.js';
import { ForOperators } from '../parts/role.js';
import { Value } from './value.js';

type Pair = Schemas['Pair'];
type Task = Pair['tasks'][number];

interface PairTaskProps {
  batch: Schemas['Batch'];
  pair: Pair;
  task: Task;
}

function Attempt({ attempt, pair }: { attempt: Task['attempts'][number]; pair: Pair }) {
  const { lease, name, status, answer, first_answer: firstAnswer, reason } = attempt;
  const standing = pair.responses.find((response) => response.lease === lease)?.standing;

  return (
    <li className="attempt">
      <div>
        <bdi className="label">{name}</bdi>{' '}
        <Badge of={standing && standing !== 'counted' ? standing : status} />
        <p className="hint">{formatTime(attempt.answered_at ?? attempt.served_at)}</p>
      </div>
      <div className="stack tight">
        {answer !== null && <Value of={answer} />}
        {reason && <Text text={`Reason: ${reason}`} />}
        {firstAnswer !== null && (
          <details>
            <summary>Before it was amended</summary>
            <Value of={firstAnswer} />
          </details>
        )}
      </div>
      {status === 'answered' && (
        <ForOperators>
          <Confirmed
            label="Retract"
            title={`Retract this answer by ${name}?`}
            consequence="It stops counting, with any adjudication of it, and its slot reopens for somebody else. This cannot be undone."
            send={(entered) =>
              api.post('/api/leases/{lease}/retract', {
                params: { path: { lease } },
                body: { reason: entered('reason') },
              })
            }
          >
            <ReasonField />
          </Confirmed>
        </ForOperators>
      )}
    </li>
  );
}

function Explanation({ batch, pair, task, person }: PairTaskProps & { person: string }) {
  const wasServed = task.attempts.some((attempt) => attempt.person === person);
  const params = { path: { id: batch.id, pair: pair.pair, task: task.task }, query: { person } };
  const explanation = useQuery<{ text: string }>({
    queryKey: ['why', params, wasServed],
    queryFn: () =>
      wasServed
        ? api.get('/api/batches/{id}/pairs/{pair}/tasks/{task}/why', { params })
        : api.get('/api/batches/{id}/pairs/{pair}/tasks/{task}/why-not', { params }),
  });
  return <Loaded query={explanation}>{({ text }) => <Notice tone="plain">{text}</Notice>}</Loaded>;
}

export function PairTask({ batch, pair, task }: PairTaskProps) {
  const [person, setPerson] = useState('');
  const shortfall = pair.shortfalls.find((each) => each.task === task.task);
  const author = pair.tasks
    .flatMap(({ attempts }) => attempts)
    .find(({ lease }) => lease === task.adjudicates);

  return (
    <li className="pair-task stack tight">
      <div className="spread">
        <div className="cluster">
          <h3>{inWords(task.page)}</h3>
          {task.tiebreak && <Badge of="tiebreak" />}
          <Badge of={task.status} />
          <span className="hint">
            {author ? `on the response of ${author.name}` : counted(task.slots, 'slot')}
            {task.keys && `, for ${task.keys.map((key) => `no. ${key + 1}`).join(' and ')}`}
          </span>
        </div>
        <select
          className="why"
          aria-label="Explain the routing for a person"
          value={person}
          onChange={({ target }) => setPerson(target.value)}
        >
          <option value="">Why, or why not…</option>
          {batch.people.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </div>
      {person && <Explanation batch={batch} pair={pair} task={task} person={person} />}
      {shortfall && (
        <Notice tone="warn">
          It needs {counted(shortfall.lacking, 'more labeler')}. <Excluded {...shortfall} />
        </Notice>
      )}
      <ul>
        {task.attempts.map((attempt) => (
          <Attempt key={attempt.lease} attempt={attempt} pair={pair} />
        ))}
      </ul>
    </li>
  );
}
