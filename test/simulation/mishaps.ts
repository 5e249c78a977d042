import { CRITERION_NAMES, type Lease, Refusal } from '#libs/protocol';
import { simulatedAnswer } from './answers.js';
import type { Dice } from './dice.js';
import type { World } from './world.js';

const LEASE_IDLE_MS = 30 * 60_000;
const AWAY_AFTER_MS = 48 * 3_600_000;
const REASON = 'Simulated.';

type Mishap = (world: World, dice: Dice) => void;

function anyone(world: World, dice: Dice) {
  return dice.pick([...world.state.people.keys()]);
}

/** Acts on one lease in one of these states, if there is any. */
function onLease(
  statuses: string[],
  act: (world: World, own: { person: string; lease: string }, answer: unknown) => void,
): Mishap {
  return (world, dice) => {
    const leases = [...world.state.leases.values()];
    const chosen: Lease = dice.pick(
      leases.filter((each) => statuses.includes(each.attempt.status)),
    );

    if (chosen) {
      const { person, lease } = chosen.attempt;
      act(world, { person, lease }, simulatedAnswer(dice, chosen.task, 0.5));
    }
  };
}

function amendLatest(world: World, dice: Dice) {
  const latest = world.state.people.get(anyone(world, dice)).latestAnswer;

  if (latest) {
    const { person, lease } = latest.attempt;
    const answer = simulatedAnswer(dice, latest.task, 0.7);
    world.run({ type: 'AmendAnswer', person, lease, answer }, person);
  }
}

function fallSilent(silentMs: number): Mishap {
  return (world, dice) => {
    const silent = anyone(world, dice);
    world.nowMs += silentMs;

    const lastSeenMs = (person: string) => (person === silent ? 0 : world.nowMs);
    world.run(
      { type: 'PassTime', lastSeenMs, leaseIdleMs: LEASE_IDLE_MS, awayAfterMs: AWAY_AFTER_MS },
      'system',
    );
  };
}

function onPerson(type: 'DeactivatePerson' | 'ReactivatePerson' | 'MarkAway' | 'MarkPresent') {
  return (world: World, dice: Dice) => world.run({ type, person: anyone(world, dice) });
}

function declareExposure(world: World, dice: Dice) {
  const seen = dice.some([...world.dataset.conversations.values()], dice.between(1, 3));
  const conversations = seen.map(({ identity }) => identity);
  world.run({ type: 'DeclareExposure', person: anyone(world, dice), conversations });
}

function addBatch(world: World, dice: Dice) {
  if (world.state.batches.size < 3) {
    const criteria = CRITERION_NAMES.filter(() => dice.chance(0.7));
    world.createBatch({ seed: dice.between(0, 999), n: 1, criteria }, dice.between(1, 2));
  }
}

const LAPSED = ['expired', 'deferred', 'revoked'];

const defer = (world: World, own) => world.run({ type: 'DeferTask', ...own }, own.person);
const recuse = (world: World, own) =>
  world.run({ type: 'Recuse', ...own, reason: REASON }, own.person);

/** All that can happen besides asking and answering, each with its weight. */
const MISHAPS: [number, Mishap][] = [
  [12, onLease(['held'], defer)],
  [2, onLease(LAPSED, defer)],
  [6, onLease(['held'], recuse)],
  [2, onLease(LAPSED, recuse)],
  [
    12,
    onLease(LAPSED, (world, own, answer) =>
      world.run({ type: 'SubmitAnswer', ...own, answer }, own.person),
    ),
  ],
  [14, amendLatest],
  [
    10,
    onLease(['answered'], (world, { lease }) =>
      world.run({ type: 'RetractAnswer', lease, reason: REASON }),
    ),
  ],
  [
    0.7,
    (world, dice) =>
      world.run({
        type: 'RetractAnswersOf',
        person: anyone(world, dice),
        batch: null,
        reason: REASON,
      }),
  ],
  [10, fallSilent(LEASE_IDLE_MS)],
  [2, fallSilent(AWAY_AFTER_MS)],
  [2, onPerson('MarkAway')],
  [8, onPerson('MarkPresent')],
  [2, onPerson('DeactivatePerson')],
  [5, onPerson('ReactivatePerson')],
  [2, (world) => world.addLabeler()],
  [3, declareExposure],
  [2, addBatch],
  [
    0.3,
    (world, dice) =>
      world.run({ type: 'CloseBatch', batch: dice.pick([...world.state.batches.keys()]) }),
  ],
  [
    1,
    (world, dice) =>
      world.run({ type: 'ChangeRules', changes: { triviality_max_derivable: dice.between(1, 3) } }),
  ],
  [3, (world, dice) => (world.cutNextCommandAt = dice.uniform())],
];

/** The rules may refuse a mishap, as they refuse a real request. */
export function causeMishap(world: World, dice: Dice) {
  const [, mishap] = dice.weighted(MISHAPS, ([weight]) => weight);

  try {
    mishap(world, dice);
  } catch (error) {
    if (!(error instanceof Refusal && error.kind === 'conflict')) {
      throw error;
    }
  }
}
