import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createReadStream, createWriteStream } from 'node:fs';
import { request } from 'node:http';
import { Readable, Writable } from 'node:stream';
import { json, text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { environmentOf } from './backends.js';
import { timed } from './measures.js';
import { CLI_PATH } from './program.js';

const MEMORY_SAMPLE_MS = 50;

/** `falinks serve` on a scratch place, and what its operator does. */
export class Service {
  #token = randomUUID();

  static async start(bench, place, label = place.label) {
    const service = new Service();
    service.bench = bench;
    service.program = bench.start([CLI_PATH, 'serve', '--port', '0', '--data', place.dataFolder], {
      env: { ...environmentOf(place), FALINKS_OPERATOR_TOKEN: service.#token },
      profileAs: label,
    });
    service.url = await service.program.address();
    return service;
  }

  /** Lends a service on a new, empty workspace. */
  static async inEmptyWorkspace(bench, label, work) {
    const service = await Service.start(bench, bench.newPlace(label));
    try {
      return await work(service);
    } finally {
      await service.stop();
    }
  }

  async stop() {
    this.bench.servicePeaksBytes.push(this.program.memoryBytes('VmHWM'));
    await this.program.stop();
  }

  async get(path) {
    return json(await this.#send('GET', path));
  }

  async post(path, body = {}) {
    return json(await this.#send('POST', path, Readable.from([JSON.stringify(body)])));
  }

  async import(file) {
    return json(await this.#send('POST', '/api/datasets', createReadStream(file)));
  }

  /** Without a file, the bytes are dropped. */
  async download(path, file) {
    const nowhere = new Writable({ write: (_bytes, _encoding, done) => done() });
    const response = await this.#send('GET', path);
    let bytes = 0;
    response.on('data', ({ length }) => (bytes += length));
    await pipeline(response, file ? createWriteStream(file) : nowhere);
    return { bytes };
  }

  /** A query is answered only when the read models hold every acknowledged event. */
  caughtUp() {
    return this.get('/api/datasets');
  }

  async addLabelers(count) {
    const labelers = [];
    while (labelers.length < count) {
      const name = `Simulated labeler ${randomUUID()}`;
      labelers.push(await this.post('/api/people', { name, role: 'labeler' }));
    }
    return labelers;
  }

  /** Adds to the result of `work` its time, and how far the service's memory rose meanwhile. */
  async watch(work) {
    const resident = () => this.program.memoryBytes('VmRSS');
    const before = resident();
    let peak = before;
    const sampling = setInterval(() => (peak = Math.max(peak, resident())), MEMORY_SAMPLE_MS);
    try {
      return { ...(await timed(work)), growthBytes: Math.max(peak, resident()) - before };
    } finally {
      clearInterval(sampling);
    }
  }

  async #send(method, path, body = Readable.from([])) {
    const headers = { authorization: `Bearer ${this.#token}` };
    const outgoing = request(new URL(path, this.url), { method, headers, agent: false });
    const [[response]] = await Promise.all([once(outgoing, 'response'), pipeline(body, outgoing)]);
    if (response.statusCode >= 300) {
      throw new Error(`${method} ${path} gave ${response.statusCode}: ${await text(response)}`);
    }
    return response;
  }
}
