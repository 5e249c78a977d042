import { randomBytes } from 'node:crypto';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';

// What the service leaves in its data folder, by which the CLI finds it and signs in.

export function operatorTokenPath(dataFolder: string): string {
  return resolve(dataFolder, 'operator-token');
}

async function readIfPresent(path: string): Promise<string | undefined> {
  try {
    return (await readFile(path, 'utf8')).trim() || undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') {
      return undefined;
    }
    throw error;
  }
}

export function newToken(): string {
  return randomBytes(32).toString('hex');
}

export function readOperatorToken(dataFolder: string): Promise<string | undefined> {
  return readIfPresent(operatorTokenPath(dataFolder));
}

/** The token kept in the data folder, made on first use. */
export async function keptOperatorToken(dataFolder: string): Promise<string> {
  const path = operatorTokenPath(dataFolder);
  if ((await readOperatorToken(dataFolder)) === undefined) {
    await mkdir(dataFolder, { recursive: true, mode: 0o700 });
    await rm(path, { force: true });
    await writeFile(path, `${newToken()}\n`, { mode: 0o600, flag: 'wx', flush: true });
  }
  return (await readFile(path, 'utf8')).trim();
}

export function readServiceUrl(dataFolder: string): Promise<string | undefined> {
  return readIfPresent(join(dataFolder, 'service-url'));
}

export async function writeServiceUrl(dataFolder: string, url: string): Promise<void> {
  await mkdir(dataFolder, { recursive: true, mode: 0o700 });
  await writeFile(join(dataFolder, 'service-url'), `${url}\n`);
}
