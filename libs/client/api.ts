import createClient, {
  type Client,
  type ClientPathsWithMethod,
  type FetchResponse,
  type MaybeOptionalInit,
} from 'openapi-fetch';
import { ApiError } from './api-error.js';
import type { components, paths } from './api-types.js';

export type Schemas = components['schemas'];

type Method = 'get' | 'post';
type PathOf<Verb extends Method> = ClientPathsWithMethod<Client<paths>, Verb>;

/** What a route answers with on success, such as `ResultOf<'get', '/api/me'>`. */
export type ResultOf<Verb extends Method, Path extends PathOf<Verb>, Init = object> = NonNullable<
  FetchResponse<NonNullable<paths[Path][Verb]>, Init, 'application/json'>['data']
>;

type Call<Verb extends Method> = <
  Path extends PathOf<Verb>,
  Init extends MaybeOptionalInit<paths[Path], Verb>,
>(
  path: Path,
  ...init: undefined extends MaybeOptionalInit<paths[Path], Verb> ? [Init?] : [Init]
) => Promise<ResultOf<Verb, Path, Init>>;

/** Takes openapi-fetch's arguments. Gives the response's body, or throws an `ApiError`. */
export interface Api {
  get: Call<'get'>;
  post: Call<'post'>;
}

export interface ApiOptions {
  /** The service's address; in a page that it serves, the empty string. */
  url: string;
  token: string;
  fetch?: (request: Request) => Promise<Response>;
  /** Sees each refusal before it is thrown, and may throw something else. */
  onRefusal?: (error: ApiError) => void;
}

export function createApi({ url, token, fetch, onRefusal }: ApiOptions): Api {
  const client = createClient<paths>({
    baseUrl: url,
    headers: { authorization: `Bearer ${token}` },
    redirect: 'error',
    fetch,
  });
  function refuse(error: ApiError): never {
    onRefusal?.(error);
    throw error;
  }
  client.use({
    onResponse: async ({ response }) =>
      response.ok ? undefined : refuse(await ApiError.from(response)),
  });

  const request = client.request as (...words: unknown[]) => Promise<{ data: unknown }>;
  const call = (method: Method) => async (path: string, init?: object) => {
    try {
      return (await request(method, path, init)).data;
    } catch (error) {
      // Success that is not JSON, such as a proxy's own sign-in page.
      if (error instanceof SyntaxError) {
        refuse(ApiError.unexpected(200));
      }
      throw error;
    }
  };
  return { get: call('get'), post: call('post') } as Api;
}

/** The options that send a file as a request's body: `api.post(path, { ...fileBody(file) })`. */
export function fileBody(file: Blob | AsyncIterable<Uint8Array>) {
  return {
    body: '',
    bodySerializer: () => file,
    headers: { 'content-type': 'application/octet-stream' },
    duplex: 'half' as const,
  };
}
