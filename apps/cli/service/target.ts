import { networkInterfaces } from 'node:os';
import {
  DEFAULT_DATA_FOLDER,
  DEFAULT_HOST,
  DEFAULT_PORT,
  isLoopback,
  operatorTokenPath,
  readOperatorToken,
  readServiceUrl,
} from '#libs/settings';
import type { ServiceOptions } from './options.js';

/** Which service to call, and as whom. */
export interface Target {
  url: string;
  token: string;
  /** Where the token came from, in words. */
  tokenSource: string;
}

type Credential = Omit<Target, 'url'>;

function parseUrl(text: string, source: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new Error(`${source} must be a plain address, such as http://127.0.0.1:${DEFAULT_PORT}.`);
  }
  return url;
}

function isThisMachine({ hostname }: URL): boolean {
  const own = () => Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
  return (
    isLoopback(hostname) ||
    own().some(({ address }) => [address, `[${address}]`].includes(hostname))
  );
}

function fromEnvironment(name: string): Credential | undefined {
  const token = process.env[name]?.trim();
  if (token && !/^[\x21-\x7e]+$/.test(token)) {
    throw new Error(`${name} is not a token: it holds a space or another unexpected character.`);
  }
  return token ? { token, tokenSource: name } : undefined;
}

async function fromDataFolder(folder: string): Promise<Credential | undefined> {
  const token = await readOperatorToken(folder);
  return token ? { token, tokenSource: operatorTokenPath(folder) } : undefined;
}

/** Another port of this machine may be a tunnel, so the kept token goes to its own service only. */
async function localCredential(url: URL, localUrl: URL, folder: string) {
  if (!isThisMachine(url)) {
    return undefined;
  }
  return (
    fromEnvironment('FALINKS_OPERATOR_TOKEN') ??
    (url.port === localUrl.port ? await fromDataFolder(folder) : undefined)
  );
}

export async function findTarget({ data = DEFAULT_DATA_FOLDER }: ServiceOptions): Promise<Target> {
  const given = process.env.FALINKS_URL?.trim();
  const localUrl = async () =>
    parseUrl(
      (await readServiceUrl(data)) ?? `http://${DEFAULT_HOST}:${DEFAULT_PORT}`,
      `The service-url file in ${data}`,
    );
  const url = given ? parseUrl(given, 'FALINKS_URL') : await localUrl();
  const credential =
    fromEnvironment('FALINKS_TOKEN') ?? (await localCredential(url, await localUrl(), data));

  if (credential) {
    return { url: url.origin + url.pathname.replace(/\/$/, ''), ...credential };
  }
  throw new Error(
    given || !isThisMachine(url)
      ? `There is no token for ${url.origin}. Set FALINKS_TOKEN: the local token goes to the local service only.`
      : `Found no service: ${data} holds no operator's token. Start one with "falinks serve", name its folder with --data, or set FALINKS_URL and FALINKS_TOKEN.`,
  );
}
