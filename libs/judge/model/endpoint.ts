import OpenAI, { APIError } from 'openai';
import { z } from 'zod';
import { InputError } from '#libs/files';
import type { Budget } from './budget.js';
import { MissingAnswer } from './call.js';
import { type ChatRequest, estimateTokens } from './request.js';

export interface EndpointSettings {
  url: string;
  apiKey?: string;
  timeoutMs: number;
}

const MAX_RETRY_AFTER_MS = 15 * 60_000;
/** These concern one request, such as one that is too long for the model. */
const REJECTING_STATUSES = [400, 413, 422];
const PASSING_STATUSES = [408, 409, 429];

const completionSchema = z.object({
  choices: z.array(
    z.object({
      finish_reason: z.string().nullish(),
      message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }),
    }),
  ),
  usage: z
    .object({ prompt_tokens: z.number(), completion_tokens: z.number() })
    .nullable()
    .catch(null),
});

function retryAfterMs(headers: Headers | undefined): number {
  const value = headers?.get('retry-after') ?? '';
  const waitMs = Number.isNaN(Number(value))
    ? Date.parse(value) - Date.now()
    : Number(value) * 1000;
  return Number(headers?.get('retry-after-ms')) || waitMs || 0;
}

function innermostMessage(error: unknown): string {
  const { cause, message, code } = error as NodeJS.ErrnoException;
  return cause ? innermostMessage(cause) : message || String(code);
}

function contentOf({ choices: [choice] }: z.infer<typeof completionSchema>): unknown {
  if (choice?.message.refusal || choice?.finish_reason === 'content_filter') {
    throw new MissingAnswer('refusal', 'the model refused');
  }
  if (choice?.finish_reason === 'length') {
    throw new MissingAnswer('cut_off', 'the answer was cut off at the limit of output tokens');
  }
  try {
    const text = choice?.message.content?.trim() ?? '';
    return JSON.parse(text.replace(/^```(?:json)?|```$/g, ''));
  } catch {
    throw new MissingAnswer('malformed', 'the answer is not JSON');
  }
}

/** An OpenAI-compatible endpoint that the operator named. It makes one attempt for each request. */
export class Endpoint {
  private readonly client: OpenAI;

  constructor(private readonly settings: EndpointSettings) {
    const { url, apiKey, timeoutMs } = settings;
    const address = URL.canParse(url) ? new URL(url) : null;
    if (!address || !/^https?:$/.test(address.protocol) || address.username || address.password) {
      throw new InputError('The endpoint must be an http or https address, without a password.');
    }
    if (apiKey && !/^[!-~]+$/.test(apiKey)) {
      throw new InputError('The API key holds a space or a character that a header cannot carry.');
    }

    // The SDK would add keys and headers from OPENAI_* variables, which are meant for another host.
    const headers = {
      accept: 'application/json',
      'content-type': 'application/json',
      ...(apiKey ? { authorization: `Bearer ${apiKey}` } : {}),
    };
    this.client = new OpenAI({
      baseURL: address.origin + address.pathname.replace(/\/chat\/completions\/?$/, ''),
      defaultQuery: Object.fromEntries(address.searchParams),
      apiKey: 'unused',
      maxRetries: 0,
      timeout: timeoutMs,
      logLevel: 'off',
      fetch: (target, init) => fetch(target, { ...init, headers, redirect: 'manual' }),
    });
  }

  /** The JSON that the model answered. */
  async complete(request: ChatRequest, budget: Budget): Promise<unknown> {
    const estimate = estimateTokens(request.messages);
    budget.charge(estimate);

    // The SDK's own time-out ends with the headers; this one covers the body too.
    const signal = AbortSignal.timeout(this.settings.timeoutMs);
    const response = await this.client.chat.completions
      .create(request, { signal })
      .catch((error: unknown) => {
        if (error instanceof APIError && error.status !== undefined) {
          budget.settle(estimate, { input: 0, output: 0 });
          throw this.explainStatus(error as APIError<number>);
        }
        throw signal.aborted || error instanceof OpenAI.APIConnectionTimeoutError
          ? new MissingAnswer('timeout', `no answer came in ${this.settings.timeoutMs / 1000} s`)
          : new MissingAnswer('unavailable', `the connection failed: ${innermostMessage(error)}`);
      });

    const { data: completion } = completionSchema.safeParse(response);
    if (!completion) {
      throw new MissingAnswer('malformed', 'the endpoint did not answer with a chat completion');
    }
    budget.settle(estimate, {
      input: completion.usage?.prompt_tokens ?? estimate,
      output: completion.usage?.completion_tokens ?? estimateTokens(completion.choices),
    });
    return contentOf(completion);
  }

  private explainStatus({ status, message, headers }: APIError<number>): Error {
    const { apiKey } = this.settings;
    const said = (apiKey ? message.replaceAll(apiKey, '[key]') : message).slice(0, 300);
    const detail = `the endpoint answered ${said.replace(/\.$/, '')}`;
    if (REJECTING_STATUSES.includes(status)) {
      return new MissingAnswer('rejected', detail);
    }
    if (status < 500 && !PASSING_STATUSES.includes(status)) {
      return new Error(`The run stopped: ${detail}. Check the endpoint, the model and the key.`);
    }

    const waitMs = retryAfterMs(headers);
    return waitMs > MAX_RETRY_AFTER_MS
      ? new Error(`The run stopped: ${detail}, and asks to wait ${Math.ceil(waitMs / 60_000)} min.`)
      : new MissingAnswer('unavailable', detail, waitMs);
  }
}
