import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { randomLcg } from 'd3-random';
import { eraseFromServers } from './backends.js';
import { Program } from './program.js';

/** One backend's run: its scratch places, its processes, and what its scenarios share. */
export class Bench {
  /** The peak resident memory of every service that has been stopped. */
  servicePeaksBytes = [];
  #places = [];
  #programs = [];
  #results = new Map();

  static async open(settings) {
    return new Bench(settings, await mkdtemp(join(tmpdir(), 'falinks-bench-')));
  }

  constructor({ backend, seed, scale, profileFolder, signal }, folder) {
    Object.assign(this, { backend, seed, scale, profileFolder, signal, folder });
  }

  scaled(fullSize, least = 1) {
    return Math.max(least, Math.round(fullSize * this.scale));
  }

  /** Each purpose has numbers of its own, so an input does not depend on the scenarios chosen. */
  random(purpose) {
    const mix = (state, letter) => (Math.imul(state, 31) + letter.charCodeAt(0)) >>> 0;
    return randomLcg([...purpose].reduce(mix, this.seed));
  }

  once(name, measure) {
    if (!this.#results.has(name)) {
      this.#results.set(name, measure());
    }
    return this.#results.get(name);
  }

  /** Where a new workspace's data goes. Its random name cannot be a real workspace's. */
  newPlace(label) {
    const { databaseUrl, eventStoreUrl } = this.backend;
    const workspace = `bench_${randomBytes(8).toString('hex')}`;
    const dataFolder = join(this.folder, workspace);
    this.#places.push({ label, workspace, databaseUrl, eventStoreUrl, dataFolder });
    return this.#places.at(-1);
  }

  /** Starts Node. With `--profile`, a process that has a `profileAs` writes its profile. */
  start(words, { env, profileAs } = {}) {
    this.signal.throwIfAborted();
    const flags = [];
    if (this.profileFolder && profileAs) {
      const folder = join(this.profileFolder, `${this.backend.name}-${profileAs}`);
      flags.push('--cpu-prof', `--cpu-prof-dir=${folder}`);
    }

    const options = { env, cwd: this.folder, signal: this.signal };
    this.#programs.push(new Program([...flags, ...words], options));
    return this.#programs.at(-1);
  }

  async close() {
    await Promise.all(this.#programs.map((program) => program.stop()));
    for (const place of this.#places) {
      await eraseFromServers(place).catch((error) => {
        process.stderr.write(`Could not remove workspace ${place.workspace}: ${error.message}\n`);
      });
    }
    await rm(this.folder, { recursive: true, force: true });
  }
}
