import { CRITERION_NAMES, type Person } from '#libs/protocol';
import { simulatedAnswer } from './answers.js';
import { generateDataset } from './dataset.js';
import { Dice } from './dice.js';
import { causeMishap } from './mishaps.js';
import { type Observer, World } from './world.js';

const FASTEST_TO_SLOWEST = 9;

export interface Scenario {
  seed: number;
  conversations: number;
  conclusions: number;
  n: number;
  responses: number;
  labelers: number;
  criteria?: string[];
  /** Open at once from the start. */
  batches?: number;
  /** The chance that a labeler gives another value than the true one. */
  disagreement: number;
  /** The chance at each step of a later, recusal, expiry, leaver, retraction and so on. */
  mishapRate?: number;
}

/** A small world: a few dozen pairs, on a minimal or a larger roster. */
export function randomScenario(seed: number): Scenario {
  const dice = new Dice(seed + 1_000_000);
  const responses = dice.between(1, 3);

  return {
    seed,
    conversations: dice.between(6, 14),
    conclusions: dice.between(4, 14),
    n: dice.between(1, 2),
    responses,
    labelers: 2 * responses + dice.pick([0, 0, 1, 2, 4]),
    criteria: dice.chance(0.7) ? CRITERION_NAMES : dice.some(CRITERION_NAMES.slice(0, 4), 2),
    batches: dice.pick([1, 1, 2]),
    disagreement: dice.pick([0.1, 0.3, 0.6]),
    mishapRate: dice.pick([0, 0.03, 0.1, 0.3]),
  };
}

/** Answers the task that the person holds, or asks for one. Says whether anything happened. */
function work(world: World, dice: Dice, { id: person, held }: Person, disagreement: number) {
  if (!held) {
    return world.run({ type: 'ServeNext', person, lease: world.newId('lease') }, person).length > 0;
  }

  const answer = simulatedAnswer(dice, held.task, disagreement);
  world.run({ type: 'SubmitAnswer', person, lease: held.attempt.lease, answer }, person);
  return true;
}

/** Everybody present works, each at their own speed, until nobody can get a task. */
export function runToRest(world: World, dice: Dice, disagreement: number, mishapRate = 0) {
  const speeds = new Map<string, number>();
  const speedOf = ({ id }: Person) =>
    speeds.get(id) ?? speeds.set(id, FASTEST_TO_SLOWEST ** dice.uniform()).get(id);
  const idle = new Set<string>();

  for (;;) {
    if (dice.chance(mishapRate)) {
      causeMishap(world, dice);
      idle.clear();
    }

    const ready = [...world.state.activeLabelers].filter(({ id, away }) => !away && !idle.has(id));
    if (ready.length === 0) {
      return;
    }

    const person = dice.weighted(ready, speedOf);
    if (work(world, dice, person, disagreement)) {
      idle.clear();
    } else {
      idle.add(person.id);
    }
  }
}

/** Runs a world until it rests with nobody away. The same scenario gives the same log. */
export function simulate(scenario: Scenario, observers: Observer[] = []): World {
  const { seed, n, responses, disagreement, criteria = CRITERION_NAMES, mishapRate } = scenario;
  const dice = new Dice(seed);
  const dataset = generateDataset(dice, scenario.conversations, scenario.conclusions);
  const world = new World(dataset, observers);

  for (let count = 0; count < scenario.labelers; count += 1) {
    world.addLabeler();
  }
  for (let count = 0; count < (scenario.batches ?? 1); count += 1) {
    world.createBatch({ seed: seed + count, n, criteria }, responses);
  }
  runToRest(world, dice, disagreement, mishapRate);

  // Mishaps at rest reopen complete batches and clear or open shortfalls.
  for (let round = 0; mishapRate && round < 6; round += 1) {
    causeMishap(world, dice);
    runToRest(world, dice, disagreement, mishapRate / 3);
  }

  world.cutNextCommandAt = null;
  for (const { id: person } of [...world.state.activeLabelers].filter(({ away }) => away)) {
    world.run({ type: 'MarkPresent', person }, person);
  }
  runToRest(world, dice, disagreement);
  return world;
}
