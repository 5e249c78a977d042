import type { EventData } from '#events';
import {
  chooseTask,
  pairAt,
  personIn,
  refresh,
  ROUTER_VERSION,
  RULES_VERSION,
  rulesOf,
  type Workspace,
} from '#libs/protocol';

/** Makes each routing decision again, in the state just before it. */
export class RoutingCheck {
  readonly counts = { repeated: 0, not_repeatable: 0 };

  /** What is wrong with the serving, if anything. */
  check(state: Workspace, served: EventData['TaskServed']): string | undefined {
    if (served.router !== ROUTER_VERSION || rulesOf(state).version !== RULES_VERSION) {
      this.counts.not_repeatable += 1;
      return undefined;
    }

    this.counts.repeated += 1;
    refresh(state);
    const choice = chooseTask(state, personIn(state, served.person));
    if (!choice) {
      return `The router has no task for ${served.person} here.`;
    }

    const { task, ground } = choice;
    if (task !== pairAt(state, served).tasks[served.task]) {
      return (
        `The router gives ${served.person} another task here: ${task.page.kind} ` +
        `(batch ${task.pair.batch.id}, pair ${task.pair.position}, task ${task.position}).`
      );
    }
    return ground === served.ground
      ? undefined
      : `The router's ground is "${ground}" here, not "${served.ground}".`;
  }
}
