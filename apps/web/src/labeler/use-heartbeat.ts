import { clamp } from 'es-toolkit/math';
import { useEffect, useState } from 'react';
import { ApiError } from '#libs/client';
import { api } from '../session.js';
import type { Task } from './page.js';

const ACTIVITY = ['keydown', 'pointerdown', 'pointermove', 'wheel', 'input'];

/** A few beats per lease, within bounds that hold however wrong this computer's clock is. */
function pauseMs(expiresAt: string): number {
  return clamp((Date.parse(expiresAt) - Date.now()) / 4, 1000, 60_000);
}

/** Renews the lease while the person is active. Gives the service's code once it has ended. */
export function useHeartbeat(task: Task | null): string | null {
  const [ended, setEnded] = useState<{ task: Task; code: string } | null>(null);

  useEffect(() => {
    if (!task) {
      return undefined;
    }
    const listening = new AbortController();
    const everyMs = pauseMs(task.expires_at);
    let lastBeatMs = Date.now();

    const beat = () => {
      if (Date.now() - lastBeatMs < everyMs) {
        return;
      }
      lastBeatMs = Date.now();
      const params = { path: { lease: task.lease } };
      api.post('/api/leases/{lease}/heartbeat', { params }).catch((error) => {
        if (error instanceof ApiError && error.status === 409) {
          setEnded({ task, code: error.code });
          listening.abort();
        }
      });
    };

    for (const type of ACTIVITY) {
      addEventListener(type, beat, { passive: true, signal: listening.signal });
    }
    return () => listening.abort();
  }, [task]);

  return ended?.task === task ? ended.code : null;
}
