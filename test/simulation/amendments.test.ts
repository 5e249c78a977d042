import { audited } from './checks.js';
import { generateDataset } from './dataset.js';
import { Dice } from './dice.js';
import { World } from './world.js';

const reading = (restatement: string) => ({ restatement, unresolved: [] });
const BATCHES = {
  'the same batch': [['decontextuality', 'temporal']],
  'another batch': [['decontextuality'], ['temporal']],
};
const SEQUELS = {
  held: () => {},
  'put off': (world, own) => world.run({ type: 'DeferTask', ...own }),
  recused: (world, own) => world.run({ type: 'Recuse', ...own, reason: 'Simulated.' }),
  lapsed: (world) =>
    world.run({ type: 'PassTime', lastSeenMs: () => 0, leaseIdleMs: 1, awayAfterMs: Infinity }),
};

/** One person has just interpreted a conclusion. */
function interpreted(batches: string[][], conclusions: number) {
  const world = new World(generateDataset(new Dice(1), 6, conclusions), [audited()]);
  const [person] = [world.addLabeler(), world.addLabeler()];
  batches.forEach((criteria) => world.createBatch({ seed: 1, n: 10, criteria }, 1));

  const serve = (lease: string) => world.run({ type: 'ServeNext', person, lease })[0].data.page;
  const amend = (text: string) =>
    world.run({ type: 'AmendAnswer', person, lease: 'first', answer: reading(text) });

  expect(serve('first')).toBe('decontextuality.interpret');
  world.run({ type: 'SubmitAnswer', person, lease: 'first', answer: reading('At first.') });
  return { world, person, serve, amend };
}

describe.each(Object.keys(BATCHES))('with its anchor in %s', (where) => {
  test.each(Object.keys(SEQUELS))('an interpretation is fixed once the anchor is %s', (sequel) => {
    const { world, person, serve, amend } = interpreted(BATCHES[where], 1);
    expect(amend('Still blind.')).toMatchObject([{ type: 'AnswerAmended' }]);

    expect(serve('second')).toBe('temporal.anchor');
    SEQUELS[sequel](world, { person, lease: 'second' });

    const refusal = expect.objectContaining({ code: 'no_longer_blind' });
    expect(() => amend('With the dates.')).toThrow(refusal);
    world.restart();
    expect(() => amend('With the dates.')).toThrow(refusal);
  });
});

test('a page of another conclusion leaves an interpretation open to amendment', () => {
  const { serve, amend } = interpreted([['decontextuality']], 2);
  serve('second');
  expect(amend('Still blind.')).toMatchObject([{ type: 'AnswerAmended' }]);
});
