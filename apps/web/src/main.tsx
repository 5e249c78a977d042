import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { App } from './app.js';
import { isPassing } from './failures.js';
import { session } from './session.js';
import { SignIn } from './sign-in.js';
import { Boundary } from './ui/boundary.js';

// The service may be on this very machine, so the browser's idea of being offline says nothing.
const queries = new QueryClient({
  defaultOptions: {
    queries: { networkMode: 'always', retry: (count, error) => count < 3 && isPassing(error) },
    mutations: { networkMode: 'always' },
  },
});

createRoot(document.getElementById('root') ?? document.body).render(
  <QueryClientProvider client={queries}>
    <Boundary>{session.token ? <App /> : <SignIn />}</Boundary>
  </QueryClientProvider>,
);
