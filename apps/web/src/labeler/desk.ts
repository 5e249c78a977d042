import { delay } from 'es-toolkit/promise';
import { ApiError, type Schemas } from '#libs/client';
import { describeFailure, isPassing } from '../failures.js';
import { api } from '../session.js';
import type { Tone } from '../ui/notice.js';
import type { Notebook } from './notebook.js';
import type { Answer, Task } from './page.js';

const REQUEST_TIMEOUT_MS = 60_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;

export type EmptyReason = NonNullable<Schemas['Next']['reason']>;

export interface DeskState {
  isOpen: boolean;
  task: Task | null;
  /** Counts servings, as a task that was put off comes back under the same lease. */
  serving: number;
  /** Why the queue is empty. While it is set, the person is waiting for work. */
  emptyReason: EmptyReason | null;
  amendment: { task: Task; answer: Answer } | null;
  /** The service will take no answer to the task, which stays on screen with what was entered. */
  isRefused: boolean;
  isBusy: boolean;
  isReconnecting: boolean;
  notice: { tone: Tone; text: string } | null;
}

const on = (lease: string) => ({ params: { path: { lease } } });

/** All that a labeler does. Serving exposes, so it takes a task only when the person has asked. */
export class Desk {
  state: DeskState = {
    isOpen: false,
    task: null,
    serving: 0,
    emptyReason: null,
    amendment: null,
    isRefused: false,
    isBusy: false,
    isReconnecting: false,
    notice: null,
  };
  private readonly listeners = new Set<() => void>();
  private polling: Promise<void> | null = null;

  constructor(
    readonly notebook: Notebook,
    private readonly onAnswered: () => void,
  ) {}

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  /** Shows the task that the person holds, if a heartbeat proves that they still do. */
  open(): void {
    this.act(async () => {
      try {
        const lease = this.notebook.heldLease;
        if (lease && (await this.isHeld(lease))) {
          await this.takeNext();
        }
      } finally {
        this.set({ isOpen: true });
      }
    });
  }

  start(): void {
    this.act(() => this.takeNext());
  }

  stop(): void {
    this.act(() => Promise.resolve(this.clear()));
  }

  /** One quiet try, never repeated: by the time of a retry the person may have left. */
  poll(): void {
    const { emptyReason, amendment, isBusy } = this.state;
    if (!emptyReason || amendment || isBusy) {
      return;
    }
    this.polling ??= api
      .post('/api/queue/next', { signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) })
      .then(
        (next) => this.show(next),
        () => this.set({ isReconnecting: true }),
      )
      .finally(() => (this.polling = null));
  }

  submit(task: Task, body: Answer, { thenStop }: { thenStop: boolean }): void {
    this.act(async () => {
      await this.release(task, (signal) =>
        api.post('/api/leases/{lease}/answer', { ...on(task.lease), body, signal }),
      );
      this.notebook.dropDraft(task);
      if (thenStop) {
        this.clear({ tone: 'good', text: 'Your answer is saved.' });
      } else {
        await this.takeNext();
      }
      this.onAnswered();
    });
  }

  later(task: Task): void {
    this.act(async () => {
      await this.release(task, (signal) =>
        api.post('/api/leases/{lease}/later', { ...on(task.lease), signal }),
      );
      await this.takeNext();
      if (this.state.task?.lease === task.lease) {
        const text = 'This task came straight back: you have no other of its group left.';
        this.set({ notice: { tone: 'info', text } });
      }
    });
  }

  recuse(task: Task, reason: string): void {
    this.act(async () => {
      await this.release(task, (signal) =>
        api.post('/api/leases/{lease}/recuse', { ...on(task.lease), body: { reason }, signal }),
      );
      this.notebook.dropDraft(task);
      await this.takeNext();
    });
  }

  beginAmendment(): void {
    this.act(async () => {
      const { task, answer, reason } = await this.persistently((signal) =>
        api.get('/api/me/latest-answer', { signal }),
      );
      this.set(
        task
          ? { amendment: { task, answer: answer as Answer } }
          : { notice: { tone: 'info', text: `Nothing to amend. ${reason}` } },
      );
    });
  }

  amend({ lease }: Task, body: Answer): void {
    this.act(async () => {
      await this.persistently((signal) =>
        api.post('/api/leases/{lease}/amend', { ...on(lease), body, signal }),
      );
      this.set({ amendment: null, notice: { tone: 'good', text: 'Your answer is amended.' } });
    });
  }

  cancelAmendment(): void {
    this.act(() => Promise.resolve(this.set({ amendment: null })));
  }

  private set(change: Partial<DeskState>): void {
    this.state = { ...this.state, ...change };
    this.listeners.forEach((listener) => listener());
  }

  /** One action at a time, and none that was aimed at the screen before a poll brought a task. */
  private act(action: () => Promise<void>): void {
    if (this.state.isBusy) {
      return;
    }
    const { serving } = this.state;
    this.set({ isBusy: true, notice: null });
    Promise.resolve(this.polling)
      .then(() => (this.state.serving === serving ? action() : undefined))
      .catch((error) => this.set({ notice: { tone: 'bad', text: describeFailure(error) } }))
      .finally(() => this.set({ isBusy: false, isReconnecting: false }));
  }

  /** Each of a labeler's requests can safely be sent again. */
  private async persistently<Result>(send: (signal: AbortSignal) => Promise<Result>) {
    for (let waitMs = FIRST_RETRY_MS; ; waitMs = Math.min(waitMs * 2, LONGEST_RETRY_MS)) {
      try {
        return await send(AbortSignal.timeout(REQUEST_TIMEOUT_MS));
      } catch (error) {
        if (!isPassing(error)) {
          throw error;
        }
        this.set({ isReconnecting: true });
        await delay(waitMs);
      }
    }
  }

  /** Sends a request that ends the lease. A refusal by a rule ends it too. */
  private async release(
    task: Task,
    send: (signal: AbortSignal) => Promise<unknown>,
  ): Promise<void> {
    try {
      await this.persistently(send);
    } catch (error) {
      if (error instanceof ApiError && [404, 409].includes(error.status)) {
        this.set({ isRefused: true });
        if (error.code === 'already_answered') {
          this.notebook.dropDraft(task);
        }
      }
      throw error;
    }
  }

  private isHeld(lease: string): Promise<boolean> {
    return this.persistently((signal) =>
      api.post('/api/leases/{lease}/heartbeat', { ...on(lease), signal }),
    ).then(
      () => true,
      () => false,
    );
  }

  private async takeNext(): Promise<void> {
    try {
      this.show(await this.persistently((signal) => api.post('/api/queue/next', { signal })));
    } catch (error) {
      this.clear();
      throw error;
    }
  }

  private show({ task, reason }: Schemas['Next']): void {
    this.notebook.heldLease = task?.lease ?? null;
    this.set({
      task,
      serving: this.state.serving + (task ? 1 : 0),
      emptyReason: task ? null : (reason ?? 'waiting'),
      isRefused: false,
      isReconnecting: false,
      notice: task ? null : this.state.notice,
    });
  }

  private clear(notice: DeskState['notice'] = null): void {
    this.notebook.heldLease = null;
    this.set({ task: null, emptyReason: null, isRefused: false, notice });
  }
}
