import { DEFAULT_DATA_FOLDER, DEFAULT_HOST, DEFAULT_PORT, isLoopback } from './defaults.js';

const MIN_PUBLIC_TOKEN_CHARACTERS = 16;

export interface ServeOptions {
  host?: string;
  port?: number;
  data?: string;
}

export interface Settings {
  host: string;
  port: number;
  dataFolder: string;
  workspace: string;
  databaseUrl?: string;
  eventStoreUrl?: string;
  operatorToken?: string;
  publicUrl?: string;
  allowedOrigins: string[];
  trustedProxies: string[];
  leaseIdleMs: number;
  awayAfterMs: number;
  maxUploadBytes: number;
  logLevel: string;
}

async function environmentSchema(host: string) {
  const { z } = await import('zod');
  const positive = z.coerce.number('must be a number').positive('must be above 0').max(1_000_000);
  const list = z.string().transform((text) => text.split(',').map((item) => item.trim()));
  const origin = z
    .url({ protocol: /^https?$/, error: 'must be an http or https address' })
    .transform((url) => new URL(url).origin);
  const token = z.string().regex(/^[\x21-\x7e]+$/, 'must be printable ASCII without spaces');
  const longToken = token.min(
    MIN_PUBLIC_TOKEN_CHARACTERS,
    `must have at least ${MIN_PUBLIC_TOKEN_CHARACTERS} characters when the host is not loopback`,
  );

  return z.object({
    DATABASE_URL: z
      .string()
      .regex(/^postgres(ql)?:\/\//, 'must start with postgres://')
      .optional(),
    EVENTSTORE_URL: z
      .string()
      .regex(/^esdb(\+discover)?:\/\//, 'must start with esdb:// or esdb+discover://')
      .optional(),
    FALINKS_WORKSPACE: z.string().default('falinks'),
    FALINKS_OPERATOR_TOKEN: (isLoopback(host) ? token : longToken).optional(),
    FALINKS_PUBLIC_URL: origin.optional(),
    FALINKS_ALLOWED_ORIGINS: list.pipe(z.array(origin)).default([]),
    FALINKS_TRUSTED_PROXIES: list
      .pipe(
        z.array(
          z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], 'must be IP addresses or ranges'),
        ),
      )
      .default([]),
    FALINKS_LEASE_MINUTES: positive.default(30),
    FALINKS_AWAY_HOURS: positive.default(48),
    FALINKS_MAX_UPLOAD_MB: positive.default(2048),
    FALINKS_LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
  });
}

/** Checks every setting at once. No message repeats a value, which could hold a password. */
export async function readSettings(
  options: ServeOptions,
  environment: NodeJS.ProcessEnv = process.env,
): Promise<Settings> {
  const { host = DEFAULT_HOST, port = DEFAULT_PORT, data = DEFAULT_DATA_FOLDER } = options;
  if (port < 0 || port > 65_535) {
    throw new Error('The port must be from 0 to 65535.');
  }

  const given = Object.fromEntries(Object.entries(environment).filter(([, value]) => value));
  const result = (await environmentSchema(host)).safeParse(given);
  if (!result.success) {
    const faults = result.error.issues.map(({ path, message }) => `${String(path[0])}: ${message}`);
    throw new Error(`A setting is not valid. ${faults.join('; ')}.`);
  }

  const values = result.data;
  return {
    host,
    port,
    dataFolder: data,
    workspace: values.FALINKS_WORKSPACE,
    databaseUrl: values.DATABASE_URL,
    eventStoreUrl: values.EVENTSTORE_URL,
    operatorToken: values.FALINKS_OPERATOR_TOKEN,
    publicUrl: values.FALINKS_PUBLIC_URL,
    allowedOrigins: values.FALINKS_ALLOWED_ORIGINS,
    trustedProxies: values.FALINKS_TRUSTED_PROXIES,
    leaseIdleMs: values.FALINKS_LEASE_MINUTES * 60_000,
    awayAfterMs: values.FALINKS_AWAY_HOURS * 3_600_000,
    maxUploadBytes: Math.floor(values.FALINKS_MAX_UPLOAD_MB * 1024 * 1024),
    logLevel: values.FALINKS_LOG_LEVEL,
  };
}
