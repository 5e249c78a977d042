import type { components } from './api-types.js';

type Problem = components['schemas']['Problem'];

/** An answer other than success. Its message is its `detail`, which already lists the faults. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    readonly detail: string,
    readonly faults: NonNullable<Problem['faults']> = [],
  ) {
    super(detail);
  }

  /** A proxy in front of the service may answer with something other than a problem document. */
  static async from(response: Response): Promise<ApiError> {
    const { status } = response;
    const problem = (await response.json().catch(() => null)) as Partial<Problem> | null;
    return typeof problem?.code === 'string' && typeof problem.detail === 'string'
      ? new ApiError(status, problem.code, problem.detail, problem.faults)
      : ApiError.unexpected(status);
  }

  static unexpected(status: number): ApiError {
    const detail = `The server answered with status ${status}, and not as Falinks does.`;
    return new ApiError(status, 'unexpected_response', detail);
  }
}
