import { useEffect } from 'react';
import { Button } from '../ui/button.js';
import type { Desk, EmptyReason } from './desk.js';

const POLL_EVERY_MS = 2000;

const READY = {
  title: 'Ready when you are',
  text: 'Tasks come one at a time, and each can be done by keyboard. Work by yourself, and please do not discuss them: some depend on what you have not seen.',
};

const EMPTY: Record<EmptyReason, typeof READY> = {
  finished: { title: 'All done', text: 'No batch is open at present.' },
  waiting: {
    title: 'Waiting for the others',
    text: 'More work may come to you once other labelers have answered theirs.',
  },
  ineligible: {
    title: 'Nothing more for you here',
    text: 'What is left needs other people: you have already answered it, or have seen too much to answer it blind.',
  },
};

/** A hidden tab takes no task: nobody would be there to answer it. */
function usePolling(desk: Desk, isWaiting: boolean): void {
  useEffect(() => {
    if (!isWaiting) {
      return undefined;
    }
    const poll = () => document.visibilityState === 'visible' && desk.poll();
    const timer = setInterval(poll, POLL_EVERY_MS);
    document.addEventListener('visibilitychange', poll);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', poll);
    };
  }, [desk, isWaiting]);
}

export function IdleScreen({ desk, reason }: { desk: Desk; reason: EmptyReason | null }) {
  const { title, text } = reason ? EMPTY[reason] : READY;
  usePolling(desk, reason !== null);

  return (
    <section className="centered card stack">
      <h1 aria-live="polite">{title}</h1>
      <p className="muted">{text}</p>
      {reason && <p className="listening">New work will appear here while this tab is in view.</p>}
      <div className="cluster">
        {reason ? (
          <Button shortcut="S" onPress={() => desk.stop()}>
            Stop waiting
          </Button>
        ) : (
          <Button look="primary" shortcut="Enter" onPress={() => desk.start()}>
            Start labeling
          </Button>
        )}
        <Button look="quiet" shortcut="A" onPress={() => desk.beginAmendment()}>
          Amend last
        </Button>
      </div>
    </section>
  );
}
