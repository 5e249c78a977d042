import { type QueryClient, useQueryClient } from '@tanstack/react-query';
import { throttle } from 'es-toolkit/function';
import { useEffect, useState, useSyncExternalStore } from 'react';
import type { Schemas } from '#libs/client';
import { Notice } from '../ui/notice.js';
import { TopBar } from '../ui/top-bar.js';
import { Desk, type DeskState } from './desk.js';
import { IdleScreen } from './idle-screen.js';
import { dropOldDrafts, Notebook } from './notebook.js';
import { Progress, PROGRESS_KEY } from './progress.js';
import { AmendScreen, HeldScreen } from './screens.js';
import { useHeartbeat } from './use-heartbeat.js';

const PROGRESS_EVERY_MS = 1500;

function createDesk(person: string, queries: QueryClient): Desk {
  const refreshProgress = () => void queries.invalidateQueries({ queryKey: PROGRESS_KEY });
  return new Desk(
    new Notebook(person),
    throttle(refreshProgress, PROGRESS_EVERY_MS, { edges: ['trailing'] }),
  );
}

function Screen({ desk, state }: { desk: Desk; state: DeskState }) {
  if (state.amendment) {
    return <AmendScreen desk={desk} {...state.amendment} />;
  }
  if (state.task) {
    return (
      <HeldScreen key={state.serving} desk={desk} task={state.task} isRefused={state.isRefused} />
    );
  }
  return state.isOpen && <IdleScreen desk={desk} reason={state.emptyReason} />;
}

export function LabelerApp({ me }: { me: Schemas['Identity'] }) {
  const queries = useQueryClient();
  const [desk] = useState(() => createDesk(me.id, queries));
  const state = useSyncExternalStore(desk.subscribe, () => desk.state);
  const leaseEnding = useHeartbeat(state.task);
  const isRefused = state.isRefused || leaseEnding === 'lease_revoked';

  useEffect(() => {
    dropOldDrafts();
    desk.open();
  }, [desk]);

  return (
    <div className="labeler">
      <TopBar name={me.name}>
        <Progress />
      </TopBar>
      <main aria-busy={state.isBusy}>
        <div className="desk-notices">
          {state.isReconnecting && (
            <Notice tone="warn">
              Reconnecting to the service. What you have entered is kept in this browser.
            </Notice>
          )}
          {state.notice && <Notice tone={state.notice.tone}>{state.notice.text}</Notice>}
          {leaseEnding === 'lease_expired' && !isRefused && (
            <Notice tone="warn">
              You were away for a while, so this task was offered to others. Do submit it: your
              answer counts unless somebody has taken your place.
            </Notice>
          )}
        </div>
        <Screen desk={desk} state={{ ...state, isRefused }} />
      </main>
    </div>
  );
}
