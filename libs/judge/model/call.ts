import { z } from 'zod';
import { matchName } from '#libs/dataset';

/** One question to the model. */
export interface Call<Answer> {
  name: string;
  instructions: string;
  /** All that the model is shown besides the instructions. */
  material: Record<string, unknown>;
  answer: z.ZodType<Answer>;
  /** Whether an answer of the right shape also fits the material. */
  fits?(answer: Answer): boolean;
  /** What a dry run takes for the answer, so that it can count the calls that follow. */
  standIn: NoInfer<Answer>;
  /** Sets apart the askings of a question that is put several times. */
  repeat?: number;
}

/** Rejects with MissingAnswer when this call failed, and with another error when the run must stop. */
export type Ask = <Answer>(call: Call<Answer>) => Promise<Answer>;

export type MissingReason =
  'refusal' | 'cut_off' | 'malformed' | 'rejected' | 'timeout' | 'unavailable';

export class MissingAnswer extends Error {
  constructor(
    readonly reason: MissingReason,
    detail: string,
    readonly retryAfterMs = 0,
  ) {
    super(detail);
  }
}

/** The result, or why the model gave none. An error that stops the run passes through. */
export async function orMissing<Result>(result: Promise<Result>): Promise<Result | MissingAnswer> {
  try {
    return await result;
  } catch (error) {
    if (error instanceof MissingAnswer) {
      return error;
    }
    throw error;
  }
}

export const someText = z.string().refine((text) => text.trim() !== '', 'must not be blank');

export function verdictAmong<const Name extends string>(names: readonly Name[]): z.ZodType<Name> {
  return z.preprocess((value) => matchName(value, names) ?? value, z.enum(names));
}

/** Checks what the model or the cache gave. */
export function validAnswer<Answer>(call: Call<Answer>, value: unknown): Answer | MissingAnswer {
  const { data, error } = call.answer.safeParse(value);
  if (error) {
    const cause = z.prettifyError(error).replace(/\s+/g, ' ');
    return new MissingAnswer('malformed', `the answer has another shape: ${cause}`);
  }
  return call.fits?.(data) === false
    ? new MissingAnswer('malformed', 'the answer does not fit what was asked')
    : data;
}
