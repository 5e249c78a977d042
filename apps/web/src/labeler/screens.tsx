import { useState } from 'react';
import { Button } from '../ui/button.js';
import { Notice } from '../ui/notice.js';
import type { Desk } from './desk.js';
import type { Answer, Task } from './page.js';
import { RecuseButton } from './recuse-button.js';
import { TaskSheet } from './task-sheet.js';

const SUBMIT_KEYS = {
  shortcut: 'Enter',
  shortcutWhileTyping: /Mac|iPad/.test(navigator.userAgent) ? '⌘ Enter' : 'Ctrl Enter',
};

interface ScreenProps {
  desk: Desk;
  task: Task;
}

function RefusedActions({ desk }: { desk: Desk }) {
  return (
    <>
      <Button look="primary" shortcut="N" onPress={() => desk.start()}>
        Next task
      </Button>
      <Button shortcut="S" onPress={() => desk.stop()}>
        Stop
      </Button>
    </>
  );
}

export function HeldScreen({ desk, task, isRefused }: ScreenProps & { isRefused: boolean }) {
  const [initialDraft] = useState(() => desk.notebook.draftFor(task));
  const submitting = (thenStop: boolean) => (answer: Answer) =>
    desk.submit(task, answer, { thenStop });

  // An edit after the answer has left would bring its draft back.
  function saveDraft(draft: Partial<Answer>): boolean {
    const isEditable = !desk.state.isBusy && !isRefused;
    if (isEditable) {
      desk.notebook.saveDraft(task, draft);
    }
    return isEditable;
  }

  return (
    <TaskSheet
      task={task}
      initialDraft={initialDraft}
      onDraft={saveDraft}
      banner={
        isRefused && (
          <Notice tone="warn">
            This task is no longer yours, and what you entered was not recorded. It stays below
            until you move on.
          </Notice>
        )
      }
      actions={(withAnswer) =>
        isRefused ? (
          <RefusedActions desk={desk} />
        ) : (
          <>
            <Button look="primary" {...SUBMIT_KEYS} onPress={() => withAnswer(submitting(false))}>
              Submit
            </Button>
            <Button shortcut="S" onPress={() => withAnswer(submitting(true))}>
              Submit and stop
            </Button>
            <span className="other-actions">
              <Button look="quiet" shortcut="L" onPress={() => desk.later(task)}>
                Later
              </Button>
              <RecuseButton onRecuse={(reason) => desk.recuse(task, reason)} />
              <Button look="quiet" shortcut="A" onPress={() => desk.beginAmendment()}>
                Amend last
              </Button>
            </span>
          </>
        )
      }
    />
  );
}

export function AmendScreen({ desk, task, answer }: ScreenProps & { answer: Answer }) {
  return (
    <TaskSheet
      task={task}
      initialDraft={answer}
      onDraft={() => !desk.state.isBusy}
      banner={<Notice tone="warn">You are amending your last answer.</Notice>}
      actions={(withAnswer) => (
        <>
          <Button
            look="primary"
            {...SUBMIT_KEYS}
            onPress={() => withAnswer((amended) => desk.amend(task, amended))}
          >
            Save amendment
          </Button>
          <Button shortcut="B" onPress={() => desk.cancelAmendment()}>
            Back without saving
          </Button>
        </>
      )}
    />
  );
}
