import { useInfiniteQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Link } from 'wouter';
import type { Schemas } from '#libs/client';
import { api } from '../../session.js';
import { Button } from '../../ui/button.js';
import { formatTime } from '../../ui/format.js';
import { Loaded } from '../../ui/loaded.js';
import { Filter } from '../parts/inputs.js';

const PAGE_ENTRIES = 100;

const EVENT_GROUPS = {
  batch: 'BatchCreated,BatchCompleted,BatchReopened,BatchClosed,RulesChanged',
  servings_and_exposure: 'TaskServed,ExposureDeclared',
  answers: 'AnswerSubmitted',
  corrections: 'AnswerAmended,AnswerRetracted',
  tasks_created: 'TaskCreated,TaskWithdrawn',
  tasks_given_up: 'TaskDeferred,LabelerRecused,LeaseExpired,LeaseRevoked',
  shortfalls: 'ShortfallsOpened,ShortfallsCleared',
};

type EventGroup = keyof typeof EVENT_GROUPS;

interface TimelineProps {
  id: string;
  filters: { pair?: number; person?: string; type?: string };
}

/** Each read goes through the log, so it is repeated on request and not on a timer. */
export function Timeline({ id, filters }: TimelineProps) {
  const timeline = useInfiniteQuery({
    queryKey: ['timeline', id, filters],
    queryFn: ({ pageParam: after }) =>
      api.get('/api/batches/{id}/timeline', {
        params: { path: { id }, query: { ...filters, after, limit: PAGE_ENTRIES } },
      }),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: (page) => page[PAGE_ENTRIES - 1]?.revision,
    select: ({ pages }) => pages.flat(),
  });

  return (
    <Loaded query={timeline}>
      {(entries) => (
        <>
          {entries.length === 0 && <p className="muted">Nothing of the kind has happened.</p>}
          <ol className="timeline">
            {entries.map(({ revision, at, text, pair }) => (
              <li key={revision}>
                <span className="hint">
                  <time dateTime={at}>{formatTime(at)}</time> · #{revision}
                </span>
                <p className="text">
                  {text}{' '}
                  {pair !== null && filters.pair === undefined && (
                    <Link href={`/batches/${id}/pairs/${pair}`}>Pair {pair}</Link>
                  )}
                </p>
              </li>
            ))}
          </ol>
          <Button
            disabled={timeline.isFetching}
            onPress={() =>
              void (timeline.hasNextPage ? timeline.fetchNextPage() : timeline.refetch())
            }
          >
            {timeline.hasNextPage ? 'Show more' : 'Look for newer events'}
          </Button>
        </>
      )}
    </Loaded>
  );
}

export function BatchTimeline({ batch }: { batch: Schemas['Batch'] }) {
  const [person, setPerson] = useState<string>();
  const [group, setGroup] = useState<EventGroup>();
  const names = new Map(batch.people.map(({ id, name }) => [id, name]));

  return (
    <div className="card panel stack">
      <div className="filters">
        <Filter
          label="Events"
          options={Object.keys(EVENT_GROUPS) as EventGroup[]}
          value={group}
          onChange={setGroup}
        />
        <Filter
          label="Person"
          options={[...names.keys()]}
          nameOf={(id) => names.get(id) ?? id}
          value={person}
          onChange={setPerson}
        />
      </div>
      <Timeline id={batch.id} filters={{ person, type: group && EVENT_GROUPS[group] }} />
    </div>
  );
}
