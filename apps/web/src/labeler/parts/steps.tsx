import { useState } from 'react';
import { Button } from '../../ui/button.js';

type Keyed = { key: string }[];

/** The position of the first item with no answer, or -1. */
export function firstUnanswered(items: Keyed, answers: object = {}): number {
  return items.findIndex(({ key }) => !Object.hasOwn(answers, key));
}

/** Which of a task's claims or comparisons the keys act on. */
export function useSteps(items: Keyed, answers: object | undefined) {
  const [current, goTo] = useState(() => Math.max(0, firstUnanswered(items, answers)));
  const goAfter = (index: number) => goTo(Math.min(index + 1, items.length - 1));
  return { current, count: items.length, goTo, goAfter };
}

export function StepButtons({ current, count, goTo }: ReturnType<typeof useSteps>) {
  return (
    count > 1 && (
      <div className="cluster">
        <Button look="small" shortcut="K" repeats onPress={() => goTo(Math.max(current - 1, 0))}>
          Previous
        </Button>
        <Button
          look="small"
          shortcut="J"
          repeats
          onPress={() => goTo(Math.min(current + 1, count - 1))}
        >
          Next
        </Button>
      </div>
    )
  );
}
