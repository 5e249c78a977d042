import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { describeFailure } from '../failures.js';
import { Button } from './button.js';
import { Notice } from './notice.js';

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}

/** Shows a query's data. If a refresh fails, it says so above the data that it still has. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>) {
  return (
    <>
      {query.isPending && <p className="loading">Loading…</p>}
      {query.isError && (
        <Notice tone="bad">
          {describeFailure(query.error)}{' '}
          <Button look="small" onPress={() => void query.refetch()}>
            Try again
          </Button>
        </Notice>
      )}
      {query.data !== undefined && children(query.data)}
    </>
  );
}
