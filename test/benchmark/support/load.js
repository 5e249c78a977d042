import { setTimeout as sleep } from 'node:timers/promises';
import { answerText } from './answers.js';
import { Connection } from './connection.js';
import { percentile, repeat, timed } from './measures.js';

const LEASE = /"lease":"([^"]+)"/;
const KIND = /"kind":"([^"]+)"/;
const KEYS = /"key":"(\d+)"/g;
const MAX_ERRORS = 1000;

/** Labelers who take tasks and answer them. The floor and the product get the very same load. */
class Load {
  cycles = 0;
  errors = [];
  latenciesMs = [];
  cyclesByKind = new Map();

  constructor(random, { cycles = Infinity, pauseMs = 0, isOver = () => false }) {
    this.random = random;
    this.pauseMs = pauseMs;
    this.isOver = () => this.cycles >= cycles || this.errors.length >= MAX_ERRORS || isOver();
  }

  /** An answer can bring work to somebody who had none, so only a round without one is the last. */
  async run(connections, labelers) {
    const shareOf = (seat) => labelers.filter((_, index) => index % connections.length === seat);
    for (let before = -1; before < this.cycles && !this.isOver();) {
      before = this.cycles;
      await Promise.all(connections.map((each, seat) => this.#takeTurns(each, shareOf(seat))));
    }
  }

  async #takeTurns(connection, labelers) {
    const waiting = [...labelers];
    while (waiting.length > 0 && !this.isOver()) {
      const labeler = waiting.shift();
      if (await this.#cycle(connection, labeler)) {
        waiting.push(labeler);
      }
      if (this.pauseMs > 0) {
        await sleep(2 * this.pauseMs * this.random());
      }
    }
  }

  /** False if there was no task. A page is searched, not parsed: it may hold five conversations. */
  async #cycle(connection, { token }) {
    const page = await this.#post(connection, '/api/queue/next', token, '{}');
    const lease = LEASE.exec(page ?? '')?.[1];
    if (!lease) {
      return page === undefined;
    }

    const kind = KIND.exec(page)[1];
    const keys = () => Array.from(page.matchAll(KEYS), ([, key]) => key);
    const answer = answerText(this.random, kind, keys);
    if (await this.#post(connection, `/api/leases/${lease}/answer`, token, answer)) {
      this.cycles += 1;
      this.cyclesByKind.set(kind, (this.cyclesByKind.get(kind) ?? 0) + 1);
    }
    return true;
  }

  async #post(connection, path, token, sent) {
    const startMs = performance.now();
    const { status, body } = await connection.post(path, token, sent);
    this.latenciesMs.push(performance.now() - startMs);
    if (status < 300) {
      return body;
    }
    this.errors.push(`${path} gave ${status}: ${body}`);
  }
}

/**
 * Labels until the work or the `cycles` run out, or `isOver`. The clock stops when the read models
 * have caught up. A request that finds no task takes time, but does not count towards the rate.
 */
export async function label(server, labelers, { atOnce = labelers.length, ...options } = {}) {
  const load = new Load(server.bench.random('answers'), options);
  const connections = await repeat(atOnce, () => Connection.open(server.url));
  const { ms } = await timed(async () => {
    await load.run(connections, labelers);
    await server.caughtUp();
  }).finally(() => connections.forEach((connection) => connection.close()));

  if (load.errors.length > 0 && !options.countsErrors) {
    throw new Error(`${load.errors.length} requests failed. First, ${load.errors[0]}`);
  }
  return {
    perSecond: (2000 * load.cycles) / ms,
    p99Ms: percentile(load.latenciesMs, 0.99),
    errors: load.errors.length,
    cyclesByKind: load.cyclesByKind,
    ranOut: !load.isOver(),
  };
}
