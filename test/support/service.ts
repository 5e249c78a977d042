import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { scratchFolder } from './files.js';
import { cleanEnvironment, CLI_PATH, falinks } from './cli.js';

export const OPERATOR_TOKEN = 'the-operator-token-of-this-test';

/** One caller of a service. `send` gives the whole response; `get` and `post` insist on success. */
export function callerOf(service, token) {
  async function send(method, path, body?, headers = {}) {
    const isRaw = body === undefined || typeof body === 'string' || ArrayBuffer.isView(body);
    const response = await fetch(service.url + path, {
      method,
      headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
      body: isRaw ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = /^application\/(problem\+)?json(;|$)/.test(response.headers.get('content-type'));
    return {
      status: response.status,
      headers: response.headers,
      text,
      body: isJson ? JSON.parse(text) : text,
    };
  }

  async function succeed(method, path, body?) {
    const response = await send(method, path, body);
    if (response.status >= 300) {
      throw new Error(`${method} ${path} gave ${response.status}: ${response.text}`);
    }
    return response.body;
  }

  return {
    token,
    send,
    get: (path) => succeed('GET', path),
    post: (path, body?) => succeed('POST', path, body),
  };
}

/** The real service, as a child process on a free loopback port. */
export class TestService {
  url = '';
  /** All that it has printed and logged. */
  output = '';
  process;
  operator = callerOf(this, OPERATOR_TOKEN);

  constructor(
    readonly dataFolder,
    readonly env,
  ) {}

  /** Also starts it again after `kill`, on the same data. Its callers follow it to the new port. */
  async start(cliPath = CLI_PATH) {
    const words = [cliPath, 'serve', '--port', '0', '--data', this.dataFolder];
    const env = cleanEnvironment({ FALINKS_OPERATOR_TOKEN: OPERATOR_TOKEN, ...this.env });
    this.process = spawn(process.execPath, words, { env, stdio: ['ignore', 'pipe', 'pipe'] });
    this.process.stderr.on('data', (bytes) => (this.output += bytes));
    this.url = await new Promise((resolve, reject) => {
      this.process.stdout.on('data', (bytes) => {
        this.output += bytes;
        resolve(/http:\/\/\S+/.exec(String(bytes))?.[0]);
      });
      this.process.once('close', () => reject(new Error(`The service exited:\n${this.output}`)));
    });
    return this;
  }

  async kill(signal = 'SIGKILL') {
    if (this.process.exitCode === null && this.process.signalCode === null) {
      this.process.kill(signal);
      await once(this.process, 'exit');
    }
  }

  /** Ends it, and removes its data folder. */
  async stop() {
    await this.kill();
    await rm(this.dataFolder, { recursive: true, force: true });
  }

  /** Runs the CLI as this service's operator. */
  falinks(words, { env = {}, ...options } = {}) {
    const connection = { FALINKS_URL: this.url, FALINKS_TOKEN: OPERATOR_TOKEN };
    return falinks(words, { ...options, env: { ...connection, ...env } });
  }

  async addPerson(name, role = 'labeler') {
    const invitation = await this.operator.post('/api/people', { name, role });
    return { ...invitation, name, ...callerOf(this, invitation.token) };
  }

  async addLabelers(count) {
    const labelers = [];
    for (let number = 1; number <= count; number++) {
      labelers.push(await this.addPerson(`Labeler ${number}`));
    }
    return labelers;
  }
}

/** On the embedded database, unless `env` names servers. */
export async function startTestService(env = {}) {
  return new TestService(scratchFolder(), env).start();
}
