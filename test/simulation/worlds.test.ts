import { EVENT_TYPES } from '#libs/history';
import {
  audited,
  checkRest,
  comparedWithReference,
  comparedWithReplay,
  keepsItsWord,
} from './checks.js';
import { randomScenario, simulate } from './scenario.js';

// For a longer search: SIMULATED_WORLDS=5000 npm test -- test/simulation/worlds
const WORLDS = Number(process.env.SIMULATED_WORLDS ?? 200);
const WORLDS_PER_TEST = 50;

function checkedWorld(seed: number) {
  const checks = [audited(), comparedWithReference(), comparedWithReplay(seed), keepsItsWord()];

  try {
    const world = simulate(randomScenario(seed), checks);
    checkRest(world);
    return world;
  } catch (cause) {
    throw new Error(`World ${seed}: ${cause.message}`, { cause });
  }
}

describe('small worlds with every kind of mishap', () => {
  const firstSeeds = Array.from(
    { length: Math.ceil(WORLDS / WORLDS_PER_TEST) },
    (_, at) => at * WORLDS_PER_TEST,
  );

  test.each(firstSeeds)('keep every rule and never deadlock, from seed %i', (first) => {
    const seen = new Set();

    for (let seed = first; seed < first + WORLDS_PER_TEST; seed += 1) {
      checkedWorld(seed).events.forEach(({ type }) => seen.add(type));
    }

    // The checks mean little unless the worlds are eventful.
    const possible = EVENT_TYPES.filter((type) => type !== 'JudgeLabelsStored');
    expect(seen.size).toBeGreaterThanOrEqual(possible.length - 2);
  });

  test.each([
    [1850, 'a recusal through a lapsed lease ends the lease on the same page'],
    [2232, 'putting off a finished task does not hold it back once it reopens'],
  ])('world %i: %s', (seed) => {
    expect(() => checkedWorld(seed)).not.toThrow();
  });

  test('the same scenario gives the same log', () => {
    const [first, second] = [7, 7].map((seed) => simulate(randomScenario(seed)));
    expect(second.records).toEqual(first.records);
  });
});

describe('a roster of r + 4', () => {
  test.each([
    [2, 10],
    [2, 60],
    [2, 300],
    [3, 10],
    [3, 60],
    [3, 300],
  ])('finishes a batch with r = %i on %i conversations', (responses, conversations) => {
    const scenario = {
      seed: conversations + responses,
      conversations,
      conclusions: 300,
      n: 25,
      responses,
      labelers: responses + 4,
      disagreement: 0.3,
    };
    const [batch] = simulate(scenario).state.batches.values();

    expect(batch.pairs).toHaveLength(250);
    expect(batch.status).toBe('complete');
  });
});
