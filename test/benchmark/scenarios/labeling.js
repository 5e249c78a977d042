import { sumBy } from 'es-toolkit/math';
import { environmentOf } from '../support/backends.js';
import { openBatch, SHAPES, wholePairs } from '../support/datasets.js';
import { LABELERS } from '../support/large-workspace.js';
import { label } from '../support/load.js';
import { median, repeat } from '../support/measures.js';
import { pathOf } from '../support/program.js';
import { count, row } from '../support/rows.js';
import { Service } from '../support/service.js';

export const CROWD = 200;

const WARM_UP_ROUNDS = 2;
const ROUNDS = 3;

/** About what a batch of 1,000 pairs takes. */
export const usualCycles = (bench) => bench.scaled(4500, 100);

const smallPairs = (bench) => wholePairs(bench.scaled(1000, 40));

/** Every rate that is compared with another is taken alike: once the compiler has done its work. */
export async function steady(run) {
  const all = await repeat(WARM_UP_ROUNDS + ROUNDS, run);
  const runs = all.slice(WARM_UP_ROUNDS);
  return {
    perSecond: median(runs.map(({ perSecond }) => perSecond)),
    p99Ms: median(runs.map(({ p99Ms }) => p99Ms)),
    errors: sumBy(all, ({ errors }) => errors),
  };
}

async function measureFloor(bench) {
  const env = environmentOf({ ...bench.newPlace('floor'), eventStoreUrl: undefined });
  const program = bench.start([pathOf('../programs/floor.js')], { env, profileAs: 'floor' });
  const floor = { bench, url: await program.address(), caughtUp() {} };
  const labelers = Array(LABELERS).fill({ token: '0'.repeat(64) });
  const cycles = usualCycles(bench);

  const together = await steady(() => label(floor, labelers, { cycles }));
  const alone = await steady(() => label(floor, labelers, { cycles: cycles / 3, atOnce: 1 }));
  await program.stop();
  return { together, alone };
}

async function wholeBatch(service, labelers, name, { shape, atOnce } = {}) {
  const batch = await openBatch(service, name, { pairs: smallPairs(service.bench), shape });
  const result = await label(service, labelers, { atOnce });
  const { status } = await service.get(batch);
  if (status !== 'complete') {
    throw new Error(`The labelers ran out of tasks, but the batch "${name}" is ${status}.`);
  }
  return result;
}

function wholeBatches(service, labelers, name, options) {
  return steady((round) => wholeBatch(service, labelers, `${name}-${round}`, options));
}

/** The rate that all other labeling is compared with. */
const measureUsual = (service, labelers) => wholeBatches(service, labelers, 'usual');

/** A row that compares a rate with that of a small batch. */
export async function againstUsualRate(bench, work, { perSecond, errors }) {
  const usual = await bench.once('usual rate', () =>
    Service.inEmptyWorkspace(bench, 'usual', async (service) =>
      measureUsual(service, await service.addLabelers(LABELERS)),
    ),
  );
  return row(work, {
    measured: perSecond,
    baseline: usual.perSecond,
    unit: 'req/s',
    against: `${count(smallPairs(bench))} pairs and ${LABELERS} labelers`,
    atLeast: 0.8,
    errors,
  });
}

function againstFloor(work, product, floor) {
  const figures = (name) => ({ measured: product[name], baseline: floor[name], against: 'floor' });
  return [
    row(work, { ...figures('perSecond'), unit: 'req/s', atLeast: 0.5 }),
    row(`${work}: p99`, { ...figures('p99Ms'), unit: 'ms', atMost: 4 }),
  ];
}

export async function labeling(bench) {
  const floor = await measureFloor(bench);

  return Service.inEmptyWorkspace(bench, 'labeling', async (service) => {
    const labelers = await service.addLabelers(LABELERS);
    const together = await bench.once('usual rate', () => measureUsual(service, labelers));
    const long = await wholeBatches(service, labelers, 'long', { shape: SHAPES.long });
    const alone = await wholeBatches(service, labelers, 'alone', { atOnce: 1 });

    labelers.push(...(await service.addLabelers(CROWD - LABELERS)));
    const crowd = await wholeBatches(service, labelers, 'crowd');

    return [
      ...againstFloor('Labeling, 1 labeler', alone, floor.alone),
      ...againstFloor(`Labeling, ${LABELERS} labelers`, together, floor.together),
      ...againstFloor(`Labeling, ${LABELERS} labelers, long conversations`, long, floor.together),
      await againstUsualRate(bench, `Labeling, ${CROWD} labelers`, crowd),
    ];
  });
}
