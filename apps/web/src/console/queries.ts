import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import type { Schemas } from '#libs/client';
import { api } from '../session.js';

/** Views of work in progress refresh themselves while their tab is in view. */
export const LIVE = { refetchInterval: 4000 };

export const withId = (id: string) => ({ params: { path: { id } } });

export const nameOfBatch = ({ name, id }: Pick<Schemas['BatchSummary'], 'name' | 'id'>) =>
  name ?? id;

export function batchQuery(id: string) {
  return { queryKey: ['batch', id], queryFn: () => api.get('/api/batches/{id}', withId(id)) };
}

export function useBatches() {
  return useQuery({ queryKey: ['batches'], queryFn: () => api.get('/api/batches'), ...LIVE });
}

export function useDatasets() {
  return useQuery({ queryKey: ['datasets'], queryFn: () => api.get('/api/datasets') });
}

export function usePeople() {
  return useQuery({ queryKey: ['people'], queryFn: () => api.get('/api/people'), ...LIVE });
}

/** A request that changes something. Whatever is on screen is read again afterwards. */
export function useCommand<Result, Input = void>(
  send: (input: Input) => Promise<Result>,
  onSuccess?: (result: Result) => void,
) {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: send,
    onSuccess: (result) => onSuccess?.(result),
    onSettled: () => void queries.invalidateQueries(),
  });
}
