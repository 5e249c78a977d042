import { Dice, simulate } from '../simulation/index.js';
import { runToRest } from '../simulation/scenario.js';
import { startServiceOn } from './world-service.js';

// The first batch is complete. Most of the second cannot be served, as most people are exposed.
const sizes = { conversations: 8, conclusions: 40, n: 6, responses: 2, labelers: 6 };
export const world = simulate({ ...sizes, seed: 11, disagreement: 0.25 });
export const stuck = world.createBatch({ seed: 3, n: 2, criteria: ['atomicity', 'entailment'] }, 2);
export const [complete] = world.state.batches.keys();
runToRest(world, new Dice(1), 0.25);

export let service;

/** Runs the service on this world for one test file. */
export function serveTwoBatches() {
  beforeAll(async () => {
    // The service would otherwise find the world's people silent, and mark them away.
    for (const person of world.state.people.keys()) {
      world.run({ type: 'MarkAway', person });
    }
    service = await startServiceOn(world);
  });
  afterAll(() => service?.stop());
}

export const get = (path) => service.operator.get(path);
export const textAt = async (path) => (await service.operator.send('GET', path)).text;
export const eventsOf = (type, batch) =>
  world.events.filter((event) => event.type === type && event.data.batch === batch);
