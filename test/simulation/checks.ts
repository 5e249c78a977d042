import assert from 'node:assert/strict';
import { Auditor } from '#libs/auditor';
import { chooseTask, emptyReason, refresh, type Workspace } from '#libs/protocol';
import { Dice } from './dice.js';
import { ReferenceRouter } from './reference-router.js';
import type { Observer, World } from './world.js';

/** Fails at the first breach, and when a command leaves a follow-up undone. */
export function audited(): Observer {
  const auditor = new Auditor();

  return {
    event: (event, sample) => assert.deepEqual(auditor.check(event, sample), []),
    settled(_command, events) {
      if (events.length > 0) {
        assert.deepEqual(auditor.looseEnds(), []);
      }
    },
  };
}

/** Every request for a task must get what the reference router chooses, or nothing if it does. */
export function comparedWithReference(): Observer {
  const reference = new ReferenceRouter();
  let expected;

  return {
    event: (event, sample) => reference.event(event, sample),
    command(command) {
      expected = command.type === 'ServeNext' ? reference.choose(command.person) : undefined;
    },
    settled(command, [first]) {
      if (command.type === 'ServeNext') {
        const { batch, pair, task } = first?.data ?? {};
        assert.deepEqual(first && { batch, pair, task }, expected);
      }
    },
  };
}

function prospects(state: Workspace) {
  refresh(state);

  return [...state.people.values()]
    .filter(({ active, away, held }) => active && !away && !held)
    .map((person) => {
      const choice = chooseTask(state, person);
      return choice ? [choice.task.order, choice.ground] : emptyReason(state, person);
    });
}

/** Now and then, a state replayed from the log must tell everybody what the live one does. */
export function comparedWithReplay(seed: number): Observer {
  const dice = new Dice(seed);

  return {
    settled(_command, _events, world) {
      if (dice.chance(0.03)) {
        assert.deepEqual(prospects(world.state), prospects(world.replayed()));
      }
    },
  };
}

const ORDINARY_WORK = ['ServeNext', 'SubmitAnswer'];

/** Whoever is told `ineligible` gets no task later, unless something out of the ordinary happens. */
export function keepsItsWord(): Observer {
  const dismissed = new Set<string>();

  return {
    command(command, { state }) {
      const isLate =
        command.type === 'SubmitAnswer' &&
        state.leases.get(command.lease).attempt.status !== 'held';
      if (isLate || !ORDINARY_WORK.includes(command.type)) {
        dismissed.clear();
      }
    },
    settled(command, events, { state }) {
      if (command.type !== 'ServeNext') {
        return;
      }
      if (events.length > 0) {
        assert.ok(!dismissed.has(command.person), `${command.person} was told "ineligible"`);
      } else if (emptyReason(state, state.people.get(command.person)) === 'ineligible') {
        dismissed.add(command.person);
      }
    },
  };
}

/** At rest, an unresolved pair without a shortfall is a deadlock, and `waiting` is a false hope. */
export function checkRest({ state }: World) {
  for (const batch of state.openBatches) {
    assert.ok(batch.unresolved.size > 0, `${batch.id} is resolved but still open`);

    for (const { position, record } of batch.unresolved) {
      const isShort = record.tasks.some(({ shortfall }) => shortfall);
      assert.ok(isShort, `pair ${position} of ${batch.id} is deadlocked`);
    }
  }

  for (const person of state.activeLabelers) {
    assert.notEqual(emptyReason(state, person), 'waiting', `${person.id} waits for ever`);
  }
}
