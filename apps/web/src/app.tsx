import { useQuery } from '@tanstack/react-query';
import { lazy } from 'react';
import { LabelerApp } from './labeler/labeler-app.js';
import { api } from './session.js';
import { Loaded } from './ui/loaded.js';

const Console = lazy(() => import('./console/console.js'));

export function App() {
  const identity = useQuery({
    queryKey: ['me'],
    queryFn: () => api.get('/api/me'),
    staleTime: 'static',
  });
  return (
    <Loaded query={identity}>
      {(me) => (me.role === 'labeler' ? <LabelerApp me={me} /> : <Console me={me} />)}
    </Loaded>
  );
}
