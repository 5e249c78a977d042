import { EventStoreDBClient, type BaseOptions, type Credentials } from '@eventstore/db-client';

const URL_PARTS = /^(esdb(?:\+discover)?:\/\/)(?:([^:@/?#]+):([^@/?#]*)@)?([^@]+)$/;

const MALFORMED_URL =
  'The EventStoreDB URL must look like esdb://user:password@host:2113?option=value, ' +
  'with special characters in the user and password percent-encoded.';

export interface Connection {
  client: EventStoreDBClient;
  /** What every call must pass. */
  options: BaseOptions;
}

function decodeCredentials(username: string, password: string): Credentials {
  try {
    const decoded = {
      username: decodeURIComponent(username),
      password: decodeURIComponent(password),
    };

    // The client's debug log prints the options of each call.
    return Object.defineProperty(decoded, 'password', { enumerable: false });
  } catch {
    throw new Error(MALFORMED_URL);
  }
}

function createClient(urlWithoutCredentials: string): EventStoreDBClient {
  try {
    return EventStoreDBClient.connectionString(urlWithoutCredentials);
  } catch (error) {
    throw new Error(`The EventStoreDB URL is wrong: ${(error as Error).message}`, { cause: error });
  }
}

/** The client quotes its URL in warnings and errors, so it never gets one with a password. */
export function connect(url: string): Connection {
  const [, scheme, username, password = '', rest] = URL_PARTS.exec(url.trim()) ?? [];
  if (!scheme) {
    throw new Error(MALFORMED_URL);
  }

  const credentials = username ? decodeCredentials(username, password) : undefined;
  const client = createClient(`${scheme}${rest}`);

  // Without credentials the client would pick BatchAppend, which has no working deadline and
  // mixes up the failures of different appends.
  client['supports'] = () => Promise.resolve(false);

  // A follower may answer from the past.
  return { client, options: { credentials, requiresLeader: true } };
}
