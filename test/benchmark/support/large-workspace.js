import { join } from 'node:path';
import { LABELING_STREAM } from '#events';
import { environmentOf, withStores } from './backends.js';
import { openBatch, wholePairs } from './datasets.js';
import { timed } from './measures.js';
import { CLI_PATH, pathOf } from './program.js';
import { Service } from './service.js';

export const LABELERS = 16;

/** The stages are the serving groups, 1 to 3, and then this one. */
export const FINISHED = 4;

const FULL_PAIRS = 100_000;

/** One large batch, built once and moved forward stage by stage. Its figures are taken once too. */
class LargeWorkspace {
  #stage = 0;
  #service;

  constructor(bench, label, pairs) {
    Object.assign(this, { bench, label, pairs, place: bench.newPlace(label) });
  }

  async open() {
    const service = await this.#serve('opening');
    this.labelers = await service.addLabelers(LABELERS);
    this.batch = await openBatch(service, this.label, { pairs: this.pairs });
    return this;
  }

  /** A running service at that stage, whose read models have caught up. */
  async serviceAt(stage) {
    await this.#advanceTo(stage);
    return this.#serve(stage === FINISHED ? 'finished' : `group-${stage}`);
  }

  async stop() {
    await this.#service?.stop();
    this.#service = undefined;
  }

  /** The baseline of start-up, re-projection and audit. */
  reading() {
    const read = async (stores) => {
      const { events, ms } = await timed(() => readAndParse(stores));
      return { events, onceOpenMs: ms };
    };
    return this.#onceStopped('reading', () => timed(() => withStores(this.place, read)));
  }

  startUp() {
    return this.#onceStopped('start-up', async () => {
      const { program } = await this.#serve('restarted');
      return { ms: program.firstOutputMs };
    });
  }

  reprojection() {
    return this.#watchOnce('re-projection', (service) =>
      service.post('/api/reprojections', { apply: true }),
    );
  }

  export() {
    return this.#downloadOnce('export.jsonl', `${this.batch}/export?format=jsonl`);
  }

  report() {
    return this.#downloadOnce('report.html', `${this.batch}/report?format=html`);
  }

  history() {
    return this.#downloadOnce('history.jsonl', `${this.batch}/history`);
  }

  backup() {
    return this.#watchOnce('backup', (service) => service.download('/api/backup'));
  }

  audit() {
    return this.#once('audit', async () => {
      const words = [CLI_PATH, 'audit', (await this.history()).file];
      return { ms: await this.bench.start(words, { profileAs: `${this.label}-audit` }).finished() };
    });
  }

  #downloadOnce(name, path) {
    const file = join(this.bench.folder, `${this.label}-${name}`);
    return this.#watchOnce(name, async (service) => ({
      ...(await service.download(path, file)),
      file,
    }));
  }

  #watchOnce(name, work) {
    return this.#once(name, async () => {
      const service = await this.serviceAt(FINISHED);
      return service.watch(() => work(service));
    });
  }

  /** With the batch finished and projected, and no service running. */
  #onceStopped(name, measure) {
    return this.#once(name, async () => {
      await this.#once('projected', () => this.serviceAt(FINISHED));
      await this.stop();
      return measure();
    });
  }

  #once(name, measure) {
    return this.bench.once(`${this.label} ${name}`, measure);
  }

  async #serve(purpose) {
    this.#service ??= await Service.start(this.bench, this.place, `${this.label}-${purpose}`);
    await this.#service.caughtUp();
    return this.#service;
  }

  /** In a process of its own, so that its memory never burdens the load generator. */
  async #advanceTo(stage) {
    if (stage > this.#stage) {
      await this.stop();
      const words = [pathOf('../programs/fast-forward.js'), `${stage}`, `${this.bench.seed}`];
      await this.bench.start(words, { env: environmentOf(this.place) }).finished();
      this.#stage = stage;
    }
  }
}

async function readAndParse(stores) {
  let events = 0;
  for await (const page of stores.events.read(LABELING_STREAM)) {
    for (const { data, metadata } of page) {
      JSON.parse(data);
      JSON.parse(metadata);
    }
    events += page.length;
  }
  return { events };
}

function shared(bench, label, tenths) {
  const pairs = tenths * wholePairs(bench.scaled(FULL_PAIRS / 10));
  return bench.once(label, () => new LargeWorkspace(bench, label, pairs).open());
}

export const largeWorkspace = (bench) => shared(bench, 'large', 10);

export const tenthWorkspace = (bench) => shared(bench, 'tenth', 1);
