import { useQuery } from '@tanstack/react-query';
import { api } from '../session.js';
import { formatCount } from '../ui/format.js';

export const PROGRESS_KEY = ['progress'];

export function Progress() {
  const { data } = useQuery({
    queryKey: PROGRESS_KEY,
    queryFn: () => api.get('/api/me/progress'),
    refetchInterval: 30_000,
  });
  if (!data) {
    return null;
  }
  if (data.batches.length === 0) {
    return (
      <span className="own-progress">
        <span>
          <strong>{formatCount(data.answers_ever)}</strong> answered in all
        </span>
      </span>
    );
  }

  return (
    <span
      className="own-progress"
      title="Round one is the whole team's. Adjudications and tiebreaks come on top."
    >
      <span>
        <strong>{formatCount(data.answers)}</strong> answered
      </span>
      <progress
        aria-label="The team's progress in round one"
        value={data.team_answers}
        max={data.team_answers + data.remaining}
      />
      {data.remaining > 0 ? (
        <span>
          <strong>{formatCount(data.remaining)}</strong> left in round one
        </span>
      ) : (
        <span>Round one done; more may come</span>
      )}
    </span>
  );
}
