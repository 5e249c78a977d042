export interface Caps {
  maxCalls?: number;
  maxTokens?: number;
}

export interface Tokens {
  input: number;
  output: number;
}

/** What a run has spent, against its caps. Every request counts, a retry too. */
export class Budget {
  readonly spent = { calls: 0, input_tokens: 0, output_tokens: 0 };

  constructor(private readonly caps: Caps) {}

  /** Charges a request at its estimate before it is sent, or refuses it. */
  charge(estimatedTokens: number): void {
    const { maxCalls = Infinity, maxTokens = Infinity } = this.caps;
    const { calls, input_tokens, output_tokens } = this.spent;
    if (calls >= maxCalls) {
      throw new Error(`The run stopped at its cap of ${maxCalls} calls.`);
    }
    if (input_tokens + output_tokens + estimatedTokens > maxTokens) {
      throw new Error(`The run stopped at its cap of ${maxTokens} tokens.`);
    }
    this.spent.calls += 1;
    this.spent.input_tokens += estimatedTokens;
  }

  /** Replaces the estimate by what the request really took. */
  settle(estimatedTokens: number, used: Tokens): void {
    this.spent.input_tokens += used.input - estimatedTokens;
    this.spent.output_tokens += used.output;
  }
}
