import type { Api, ApiError } from '#libs/client';
import type { ServiceOptions } from './options.js';
import type { Target } from './target.js';

/** The message for a refusal that concerns the connection rather than the request. */
function adviceOn({ status, code, detail }: ApiError, target: Target): string | undefined {
  const { url, tokenSource } = target;
  if (status >= 300 && status < 400) {
    return `${url} answered with a redirect, which is not followed. Set FALINKS_URL to the service's own address.`;
  }
  if (code === 'unexpected_response') {
    return `${detail} Check that the service is running at ${url}.`;
  }
  if (status === 401) {
    return `${url} does not accept the token in ${tokenSource}. Set FALINKS_TOKEN to a current token of that service.`;
  }
  if (status === 403) {
    return `The token in ${tokenSource} does not allow this. ${detail}`;
  }
  if (status === 503) {
    return `The service at ${url} is not ready. ${detail} If this lasts, see its log.`;
  }
  return undefined;
}

/** The API of the service that the settings name. No request is made yet. */
export async function connect(options: ServiceOptions): Promise<Api> {
  const [{ createApi }, { findTarget }, { patientFetch }] = await Promise.all([
    import('#libs/client'),
    import('./target.js'),
    import('./transport.js'),
  ]);
  const target = await findTarget(options);
  return createApi({
    ...target,
    fetch: patientFetch,
    onRefusal(error) {
      const advice = adviceOn(error, target);
      if (advice) {
        throw new Error(advice, { cause: error });
      }
    },
  });
}
