import pLimit from 'p-limit';
import { digestOf } from '#libs/protocol';
import { Budget } from './budget.js';
import { AnswerCache } from './cache.js';
import {
  type Ask,
  type Call,
  MissingAnswer,
  type MissingReason,
  orMissing,
  validAnswer,
} from './call.js';
import { type ChatRequest, estimateTokens, requestFor } from './request.js';
import { Sender, type SenderSettings } from './sender.js';

export interface RunnerSettings extends SenderSettings {
  model: string;
  /** Further members of every request, such as the temperature. */
  parameters: Record<string, unknown>;
  cacheFolder: string;
  concurrency: number;
  /** Counts what would be sent, and sends nothing. */
  dryRun: boolean;
  onProgress?(done: number, total: number): void;
}

export interface Usage {
  calls: number;
  cached_calls: number;
  input_tokens: number;
  output_tokens: number;
  /** Calls that gave no valid answer in any attempt. */
  missing: Partial<Record<MissingReason, number>>;
  last_failure?: string;
}

/** Makes its calls one after another, so that the number of jobs under way bounds the requests. */
export type Job = (ask: Ask) => Promise<void>;

const MAX_FAILURES_BEFORE_AN_ANSWER = 10;

/** Runs jobs against a model, and pays for no answer twice. */
export class Runner {
  private readonly sender: Sender | null;
  private readonly budget: Budget;
  private readonly cache: AnswerCache;
  /** The same call has one outcome in a run, whoever asks. */
  private readonly outcomes = new Map<string, Promise<unknown>>();
  private readonly failures: MissingAnswer[] = [];
  private cachedCalls = 0;
  private hasAnswer = false;

  constructor(readonly settings: RunnerSettings) {
    this.sender = settings.dryRun ? null : new Sender(settings);
    this.budget = this.sender?.budget ?? new Budget({});
    this.cache = new AnswerCache(settings.cacheFolder);
  }

  async run(jobs: Job[]): Promise<Usage> {
    const stops: Error[] = [];
    let done = 0;
    await pLimit(this.settings.concurrency).map(jobs, async (job) => {
      try {
        if (stops.length === 0) {
          await job((call) => this.ask(call));
          this.settings.onProgress?.((done += 1), jobs.length);
        }
      } catch (error) {
        stops.push(error as Error);
        this.sender?.stop(error);
      }
    });

    const [stop] = stops;
    if (stop) {
      const advice = ' The answers so far are cached: run the same command again to go on.';
      throw new Error(stop.message + (this.hasAnswer ? advice : ''), { cause: stop });
    }
    this.refuseFruitlessRun(1);
    return this.usage();
  }

  private usage(): Usage {
    const missing: Usage['missing'] = {};
    for (const { reason } of this.failures) {
      missing[reason] = (missing[reason] ?? 0) + 1;
    }
    const last_failure = this.failures.at(-1)?.message;
    return { ...this.budget.spent, cached_calls: this.cachedCalls, missing, last_failure };
  }

  private ask<Answer>(call: Call<Answer>): Promise<Answer> {
    const { url, model, parameters } = this.settings;
    const request = requestFor(call, model, parameters);
    const key = digestOf([url, request, call.repeat ?? 0]);
    const outcome = this.outcomes.get(key) ?? this.obtain(call, request, key);
    this.outcomes.set(key, outcome);
    return outcome as Promise<Answer>;
  }

  private async obtain<Answer>(call: Call<Answer>, request: ChatRequest, key: string) {
    const stored = await this.cache.read(key);
    const cached = stored === undefined ? null : validAnswer(call, stored);
    if (cached && !(cached instanceof MissingAnswer)) {
      this.cachedCalls += 1;
      this.hasAnswer = true;
      return cached;
    }
    if (!this.sender) {
      this.budget.charge(estimateTokens(request.messages));
      return call.standIn;
    }

    await this.cache.makeRoom(key);
    const answer = await orMissing(this.sender.send(call, request));
    if (answer instanceof MissingAnswer) {
      this.failures.push(answer);
      this.refuseFruitlessRun(MAX_FAILURES_BEFORE_AN_ANSWER);
      throw answer;
    }
    this.hasAnswer = true;
    await this.cache.write(key, answer);
    return answer;
  }

  /** When no call at all succeeds, the fault lies with the set-up and not with the material. */
  private refuseFruitlessRun(failures: number): void {
    const last = this.failures.at(-1);
    if (last && !this.hasAnswer && this.failures.length >= failures) {
      throw new Error(`No call gave a usable answer: ${last.message}.`);
    }
  }
}
