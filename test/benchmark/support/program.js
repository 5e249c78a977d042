import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

export const CLI_PATH = pathOf('../../../apps/cli/bin/falinks.js');

const LIFETIME_MS = 30 * 60_000;
const STOP_GRACE_MS = 60_000;
const KEPT_CHARACTERS = 4000;

/** Nothing is inherited that could point a program at real data. */
function cleanEnvironment(additions) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(FALINKS_|OPENAI_|DATABASE_URL$|EVENTSTORE_URL$)/.test(name),
  );
  return { ...Object.fromEntries(inherited), ...additions };
}

/** A Node process of the benchmark's own. */
export class Program {
  /** From the start to the first bytes on standard output. */
  firstOutputMs;
  #output = '';
  #child;
  #exitCode;
  #startMs = performance.now();

  constructor(words, { env, cwd, signal }) {
    this.#child = spawn(process.execPath, words, {
      env: cleanEnvironment(env),
      stdio: ['ignore', 'pipe', 'pipe'],
      timeout: LIFETIME_MS,
      cwd,
      signal,
    });
    const keep = (text) => (this.#output = (this.#output + text).slice(-KEPT_CHARACTERS));

    this.#child.on('error', keep);
    this.#child.stderr.on('data', keep);
    this.#child.stdout.on('data', keep);
    this.#child.stdout.once('data', () => (this.firstOutputMs = performance.now() - this.#startMs));
    this.#exitCode = new Promise((resolve) => this.#child.once('close', resolve));
  }

  /** Waits for a server to print where it listens. */
  address() {
    return new Promise((resolve, reject) => {
      this.#child.stdout.on('data', (bytes) => {
        const [url] = /http:\/\/127\.0\.0\.1:\d+/.exec(String(bytes)) ?? [];
        if (url) {
          resolve(new URL(url));
        }
      });
      this.#exitCode.then((code) => reject(this.#failure(code)));
    });
  }

  /** Waits for it to succeed, and gives the time that it took. */
  async finished() {
    const code = await this.#exitCode;
    if (code !== 0) {
      throw this.#failure(code);
    }
    return performance.now() - this.#startMs;
  }

  /** Resident memory: `VmRSS` for now, `VmHWM` for the peak. NaN where Linux does not tell. */
  memoryBytes(field) {
    if (process.platform !== 'linux' || !this.#isRunning()) {
      return NaN;
    }
    const status = readFileSync(`/proc/${this.#child.pid}/status`, 'utf8');
    return 1024 * Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1]);
  }

  async stop() {
    this.#child.kill('SIGTERM');
    const deadline = setTimeout(() => this.#child.kill('SIGKILL'), STOP_GRACE_MS);
    await this.#exitCode;
    clearTimeout(deadline);
  }

  #isRunning() {
    return this.#child.exitCode === null && this.#child.signalCode === null;
  }

  #failure(code) {
    return new Error(`A program ended with code ${code}:\n${this.#output}`);
  }
}
