import { type ApiOptions, createApi } from '#libs/client';

const TOKEN_KEY = 'falinks.token';
const REFUSED_KEY = 'falinks.refused';

/** A token, or an invite link that holds one. Null for anything that cannot be sent as a header. */
export function tokenIn(text: string): string | null {
  return /^(?:\S*#token=)?([!-~]+)$/.exec(text.trim())?.[1] ?? null;
}

/** Each tab keeps its own token, so that opening another person's link leaves this tab as it is. */
function remember(token: string): void {
  sessionStorage.setItem(TOKEN_KEY, token);
  localStorage.setItem(TOKEN_KEY, token);
}

/** Moves an invite link's token out of the address bar. */
function acceptInvitation(): boolean {
  if (!location.hash.startsWith('#token=')) {
    return false;
  }
  const invited = tokenIn(location.hash);
  history.replaceState(null, '', location.pathname);
  if (invited) {
    remember(invited);
  }
  return true;
}

function openSession(): { token: string | null; wasRefused: boolean } {
  acceptInvitation();
  // Pasting a link into a tab that shows the app changes only the fragment.
  addEventListener('hashchange', () => acceptInvitation() && location.reload());

  const wasRefused = sessionStorage.getItem(REFUSED_KEY) !== null;
  const token = sessionStorage.getItem(TOKEN_KEY) ?? localStorage.getItem(TOKEN_KEY) ?? '';
  sessionStorage.removeItem(REFUSED_KEY);
  sessionStorage.setItem(TOKEN_KEY, token);
  return { token: token || null, wasRefused };
}

/** Fixed for the life of the page: signing in or out reloads it, so nothing is left in memory. */
export const session = openSession();

export function signIn(token: string): void {
  remember(token);
  location.reload();
}

export function signOut(): void {
  // Empty, not absent: this tab must not fall back on a token that another tab signed in with.
  sessionStorage.setItem(TOKEN_KEY, '');
  if (localStorage.getItem(TOKEN_KEY) === session.token) {
    localStorage.removeItem(TOKEN_KEY);
  }
  location.reload();
}

export const connection: ApiOptions = {
  url: '',
  token: session.token ?? '',
  onRefusal({ status }) {
    if (status === 401) {
      sessionStorage.setItem(REFUSED_KEY, 'true');
      signOut();
    }
  },
};

export const api = createApi(connection);
