import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { GuideDrawer } from '../guides.js';
import { Button } from '../ui/button.js';
import { inWords } from '../ui/format.js';
import { useKey } from '../ui/keys.js';
import { pageOf } from './page-of.js';
import type { Answer, Task } from './page.js';

/** Calls `send` with the answer if the form is complete, and else says what it lacks. */
type WithAnswer = (send: (answer: Answer) => void) => void;

interface TaskSheetProps {
  task: Task;
  initialDraft: Partial<Answer>;
  /** Returning false refuses the change. */
  onDraft: (draft: Partial<Answer>) => boolean;
  banner?: ReactNode;
  actions: (withAnswer: WithAnswer) => ReactNode;
}

/** A task's form, with its guide and a bar of actions. */
export function TaskSheet({ task, initialDraft, onDraft, banner, actions }: TaskSheetProps) {
  const { title, Form, finish } = pageOf(task);
  const [criterion = ''] = task.kind.split('.');
  const [draft, setDraft] = useState(initialDraft);
  const [lack, setLack] = useState('');
  const [showsGuide, setShowsGuide] = useState(false);
  const heading = useRef<HTMLHeadingElement>(null);

  useKey('F2', () => setShowsGuide(true));
  useLayoutEffect(() => {
    scrollTo(0, 0);
    if (document.activeElement === document.body) {
      heading.current?.focus();
    }
  }, []);

  function change(changed: Partial<Answer>) {
    if (onDraft(changed)) {
      setDraft(changed);
      setLack('');
    }
  }

  const withAnswer: WithAnswer = (send) => {
    const answer = finish(draft, task);
    return typeof answer === 'string' ? setLack(answer) : send(answer);
  };

  return (
    <>
      <section className="task" data-kind={task.kind}>
        {banner}
        <div className="spread">
          <div>
            <p className="eyebrow">{inWords(criterion)}</p>
            <h1 ref={heading} tabIndex={-1}>
              {title}
            </h1>
          </div>
          <Button shortcut="G" shortcutWhileTyping="F2" onPress={() => setShowsGuide(true)}>
            Guide
          </Button>
        </div>
        <Form task={task} draft={draft} onChange={change} />
      </section>
      <div className="action-bar">
        <p className="lack" role="alert">
          {lack}
        </p>
        <div className="actions">
          {actions(withAnswer)}
          <span className="hint while-typing">
            <kbd>Esc</kbd> leaves the field
          </span>
        </div>
      </div>
      {showsGuide && (
        <GuideDrawer
          batch={task.batch}
          criterion={criterion}
          section={title}
          onClose={() => setShowsGuide(false)}
        />
      )}
    </>
  );
}
