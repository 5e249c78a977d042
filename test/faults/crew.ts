import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { simulatedAnswerer } from '#libs/simulated-labelers';
import { falinks } from '../support/cli.js';
import { asFile, spreadDataset } from '../support/datasets.js';
import { callerOf, OPERATOR_TOKEN } from '../support/service.js';

const RETRY_MS = 50;
const MAX_ATTEMPTS = 2400;

/**
 * Labelers who keep working through any outage, as a frontend behind a load balancer would, and
 * note everything that the service showed or acknowledged to them.
 */
export class Crew {
  readonly shown = new Map();
  readonly acknowledged = new Map();
  batches = [];
  private labelers = [];
  private working;
  private winding = false;
  private opening = null;
  private failure = null;
  private preferred = 0;

  constructor(private readonly replicas) {}

  /** Repeats a request, on one replica after another, until it gets an answer other than 503. */
  async send(token, method, path, body?) {
    const headers = { 'idempotency-key': randomUUID() };
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const index = (this.preferred + attempt) % this.replicas.length;
      const response = await callerOf(this.replicas[index], token)
        .send(method, path, body, headers)
        .catch(() => null);
      if (response && response.status !== 503) {
        if (response.status >= 300) {
          throw new Error(`${method} ${path} gave ${response.status}: ${response.text}`);
        }
        this.preferred = index;
        return response.body;
      }
      await sleep(RETRY_MS);
    }
    throw new Error(`The service never recovered for ${method} ${path}.`);
  }

  asOperator(method, path, body?) {
    return this.send(OPERATOR_TOKEN, method, path, body);
  }

  async start(count) {
    for (let number = 0; number < count; number++) {
      const person = { name: `Simulated labeler ${number}`, role: 'labeler' };
      const answerTo = simulatedAnswerer({ seed: 1, disagreement: 0.2 }, number);
      this.labelers.push({ ...(await this.asOperator('POST', '/api/people', person)), answerTo });
    }
    this.working = Promise.all(this.labelers.map((labeler) => this.work(labeler))).catch(
      (error) => {
        this.failure = error;
      },
    );
  }

  /** Resolves once this many more answers have been acknowledged. */
  async progress(answers) {
    const goal = this.acknowledged.size + answers;
    while (this.acknowledged.size < goal && !this.failure) {
      await sleep(10);
    }
    if (this.failure) {
      throw this.failure;
    }
  }

  /** Lets the open batch be finished, and opens no other. */
  async finish() {
    this.winding = true;
    await this.working;
    if (this.failure) {
      throw this.failure;
    }
  }

  abandon() {
    this.failure ??= new Error('The run was abandoned.');
  }

  /** Checks the log against what the labelers saw, and has the independent auditor read it. */
  async verify(folder) {
    const history = await this.asOperator('GET', `/api/batches/${this.batches.at(-1)}/history`);
    const lines = history
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const logged = (type, describe) =>
      lines
        .filter((line) => line.type === type)
        .map(({ data }) => JSON.stringify([data.lease, describe(data)]))
        .sort();
    const noted = (notes) => [...notes].map((note) => JSON.stringify(note)).sort();

    // Every request was repeated until it was answered, so nothing may be missing or doubled.
    expect(logged('AnswerSubmitted', ({ answer }) => answer)).toEqual(noted(this.acknowledged));
    expect(logged('TaskServed', ({ person, exposes }) => [person, exposes.length])).toEqual(
      noted(this.shown),
    );
    expect(await this.asOperator('GET', '/api/batches')).toMatchObject(
      this.batches.map(() => ({ status: 'complete' })),
    );
    const people = await this.asOperator('GET', '/api/people');
    expect(people.filter(({ role }) => role === 'labeler')).toHaveLength(this.labelers.length);

    const path = join(folder, 'history.jsonl');
    await writeFile(path, history);
    expect(await falinks(['audit', path])).toMatchObject({ code: 0 });
  }

  private async work({ id, token, answerTo }) {
    while (!this.failure) {
      const batchesBefore = this.batches.length;
      const { task, reason } = await this.send(token, 'POST', '/api/queue/next');
      if (task) {
        const exposures =
          task.comparisons?.length ?? Number('conversation' in task || 'evidence' in task);
        const answer = answerTo(task);
        this.shown.set(task.lease, [id, exposures]);
        await this.send(token, 'POST', `/api/leases/${task.lease}/answer`, answer);
        this.acknowledged.set(task.lease, answer);
      } else if (reason !== 'finished' || batchesBefore !== this.batches.length) {
        await sleep(RETRY_MS);
      } else if (this.winding && !this.opening) {
        return;
      } else {
        await (this.opening ??= this.openBatch().finally(() => (this.opening = null)));
      }
    }
  }

  /** Each batch has conversations of its own, since the last one has used the roster up. */
  private async openBatch() {
    const seed = this.batches.length;
    const file = asFile(spreadDataset(20, 60)).replaceAll('Opening of', `Round ${seed} of`);
    const dataset = await this.asOperator('POST', '/api/datasets', file);
    const request = { dataset: dataset.id, seed, n: 20, responses: 2 };
    this.batches.push((await this.asOperator('POST', '/api/batches', request)).id);
  }
}
