import type { ServingGround } from '#events';
import { addTo, findIn } from '../workspace/collections.js';
import type { Batch, Person, QueueListener, Task, Workspace } from '../workspace/state.js';
import { isTakeable } from './availability.js';
import { Candidates } from './candidates.js';
import { Gate } from './gate.js';
import { mayBringWork } from './outlook.js';

/** Raise this with any change to which task is chosen: an audit repeats only its own decisions. */
export const ROUTER_VERSION = 1;

export interface Choice {
  task: Task;
  ground: ServingGround;
}

export type EmptyReason = 'finished' | 'waiting' | 'ineligible';

/**
 * One person's way through the open tasks. It remembers what it has passed over, and hears of
 * whatever could bring that back, so a request never looks at all tasks.
 */
class Queue implements QueueListener {
  private readonly candidates: Candidates;
  /** By the conversation for which the gate withholds them. */
  private readonly withheld = new Map<string, Set<Task>>();
  private readonly changedConversations = new Set<string>();
  /** Tasks that wait behind a sibling which the person has put off. */
  private behindDeferred: Task[] = [];
  /** By batch: the first pair that may still bring this person work. */
  private readonly outlook = new Map<Batch, number>();

  constructor(
    private readonly state: Workspace,
    private readonly person: Person,
  ) {
    this.candidates = new Candidates(state, person);
    const revealing = new Set<Task>();
    for (const conversation of person.exposures) {
      this.revealing(conversation).forEach((task) => revealing.add(task));
    }
    revealing.forEach((task) => this.candidates.add(task));
  }

  taskOffered(task: Task): void {
    this.candidates.add(task);
  }

  exposed(conversation: string): void {
    this.revealing(conversation).forEach((task) => this.candidates.add(task));
  }

  conversationChanged(conversation: string): void {
    this.changedConversations.add(conversation);
  }

  outlookChanged(): void {
    this.outlook.clear();
    for (const conversation of this.withheld.keys()) {
      this.changedConversations.add(conversation);
    }
  }

  next(): Choice | undefined {
    const gate = new Gate(this.state, this.person);
    this.recallWaitingTasks(gate);
    const fresh = this.firstFresh(gate);
    return this.firstDeferred(gate, fresh?.task.page.group ?? Infinity) ?? fresh;
  }

  mayYetGetWork(batch: Batch): boolean {
    let position = this.outlook.get(batch) ?? 0;
    let pair = batch.pairs[position];
    while (pair && !mayBringWork(this.state, this.person, pair)) {
      pair = batch.pairs[++position];
    }
    this.outlook.set(batch, position);
    return pair !== undefined;
  }

  private revealing(conversation: string): Task[] {
    return [...this.state.openBatches].flatMap(
      (batch) => batch.revealing.get(conversation)?.filter((task) => task.hasFreeSlot) ?? [],
    );
  }

  private recallWaitingTasks(gate: Gate): void {
    for (const conversation of this.changedConversations) {
      if (gate.reservation(conversation) === 'reserved') {
        addTo(this.state.watchers, conversation, this);
      } else {
        this.withheld.get(conversation)?.forEach((task) => this.candidates.add(task));
        this.withheld.delete(conversation);
      }
    }
    this.changedConversations.clear();
    this.behindDeferred.forEach((task) => this.candidates.add(task));
    this.behindDeferred = [];
  }

  private firstFresh(gate: Gate): Choice | undefined {
    for (let task = this.candidates.peek(); task; task = this.candidates.peek()) {
      const choice = this.person.deferred.has(task) ? undefined : this.choiceFor(task, gate);
      if (choice) {
        return choice;
      }
      this.candidates.skip();
    }
    return undefined;
  }

  private choiceFor(task: Task, gate: Gate): Choice | undefined {
    const conversation = gate.withholds(task);
    if (conversation !== undefined) {
      addTo(this.withheld, conversation, task);
      addTo(this.state.watchers, conversation, this);
      return undefined;
    }

    const sibling = this.leadingSibling(task);
    if (!sibling) {
      return { task, ground: gate.isEscape(task) ? 'escape' : 'queue_order' };
    }
    if (this.person.deferred.has(sibling)) {
      this.behindDeferred.push(task);
      return undefined;
    }
    return { task: sibling, ground: 'before_its_sibling' };
  }

  /** A deferred task comes back once its group, and every earlier one, has nothing fresh. */
  private firstDeferred(gate: Gate, freshGroup: number): Choice | undefined {
    for (const group of [1, 2, 3].filter((each) => each < freshGroup)) {
      const task = findIn(
        this.person.deferred,
        (each) =>
          each.page.group === group &&
          isTakeable(this.person, each) &&
          gate.withholds(each) === undefined &&
          !this.leadingSibling(each),
      );
      if (task) {
        return { task, ground: 'deferred' };
      }
    }
    return undefined;
  }

  /** The oldest task on the same conclusion that this one would give away, if the person can take it. */
  private leadingSibling({ page, pair }: Task): Task | undefined {
    if (page.after === undefined) {
      return undefined;
    }
    return [...this.state.openBatches]
      .flatMap((batch) => batch.leading.get(pair.record.content) ?? [])
      .filter((task) => task.page.kind === page.after && isTakeable(this.person, task))
      .sort((first, second) => first.order - second.order)[0];
  }
}

function queueOf(state: Workspace, person: Person): Queue {
  const known = state.queues.get(person);
  const queue = known instanceof Queue ? known : new Queue(state, person);
  state.queues.set(person, queue);
  return queue;
}

/** The next task for a person who holds no lease. The state must be refreshed. */
export function chooseTask(state: Workspace, person: Person): Choice | undefined {
  return queueOf(state, person).next();
}

/** Why `chooseTask` found nothing. */
export function emptyReason(state: Workspace, person: Person): EmptyReason {
  if (state.openBatches.size === 0) {
    return 'finished';
  }
  const queue = queueOf(state, person);
  return findIn(state.openBatches, (batch) => queue.mayYetGetWork(batch))
    ? 'waiting'
    : 'ineligible';
}
