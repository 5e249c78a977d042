import { setTimeout } from 'node:timers/promises';
import pRetry from 'p-retry';
import { Budget, type Caps } from './budget.js';
import { type Call, MissingAnswer, type MissingReason, orMissing, validAnswer } from './call.js';
import { Endpoint, type EndpointSettings } from './endpoint.js';
import type { ChatRequest } from './request.js';

export interface SenderSettings extends EndpointSettings, Caps {
  attempts: number;
  /** The first wait between attempts. It doubles each time. */
  backoffMs: number;
}

const MAX_BACKOFF_MS = 60_000;
const OUTAGES: MissingReason[] = ['unavailable', 'timeout'];
const MAX_OUTAGES_IN_A_ROW = 10;

/** Gets valid answers from an endpoint, with retries, within the caps. */
export class Sender {
  readonly budget: Budget;
  private readonly endpoint: Endpoint;
  private readonly stopping = new AbortController();
  /** A Retry-After holds back every call, not only the one that met it. */
  private quietUntilMs = 0;
  private outagesInARow = 0;

  constructor(private readonly settings: SenderSettings) {
    this.endpoint = new Endpoint(settings);
    this.budget = new Budget(settings);
  }

  async send<Answer>(call: Call<Answer>, request: ChatRequest): Promise<Answer> {
    const retrying = pRetry(() => this.attempt(call, request), {
      retries: this.settings.attempts - 1,
      minTimeout: this.settings.backoffMs,
      maxTimeout: MAX_BACKOFF_MS,
      randomize: true,
      shouldRetry: ({ error }) => error instanceof MissingAnswer && error.reason !== 'rejected',
    });
    const answer = await orMissing(retrying);

    const isOutage = answer instanceof MissingAnswer && OUTAGES.includes(answer.reason);
    this.outagesInARow = isOutage ? this.outagesInARow + 1 : 0;
    if (isOutage && this.outagesInARow >= MAX_OUTAGES_IN_A_ROW) {
      throw new Error(`The run stopped: ${answer.message}.`);
    }
    if (answer instanceof MissingAnswer) {
      throw answer;
    }
    return answer;
  }

  /** No further request is sent. Those under way end as usual, since they are paid for. */
  stop(reason: unknown): void {
    this.stopping.abort(reason);
  }

  private async attempt<Answer>(call: Call<Answer>, request: ChatRequest): Promise<Answer> {
    while (Date.now() < this.quietUntilMs && !this.stopping.signal.aborted) {
      await setTimeout(Math.min(1000, this.quietUntilMs - Date.now()));
    }
    this.stopping.signal.throwIfAborted();

    const content = await orMissing(this.endpoint.complete(request, this.budget));
    const answer = content instanceof MissingAnswer ? content : validAnswer(call, content);
    if (answer instanceof MissingAnswer) {
      this.quietUntilMs = Math.max(this.quietUntilMs, Date.now() + answer.retryAfterMs);
      throw answer;
    }
    return answer;
  }
}
