// Labels a stopped workspace's batch through the pure core, straight into its store: up to well
// inside the serving group that is named or, past the last one, to the end.
import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { randomLcg } from 'd3-random';
import { Replay, Writer } from '#libs/log';
import { isPresent, keysOf } from '#libs/protocol';
import { answerText } from '../support/answers.js';
import { placeFrom, withStores } from '../support/backends.js';

/** The smallest group has 0.8 answers for each pair. */
const ANSWERS_INTO_GROUP_PER_PAIR = 0.3;
const COMMANDS_PER_APPEND = 1200;

const [group, seed] = process.argv.slice(2).map(Number);
const random = randomLcg(seed + group);

/** Each command must have been executed before the next one is asked for. */
function* commands(state) {
  const [batch] = state.batches.values();
  const labelers = [...state.activeLabelers].filter(isPresent);
  let answersLeft = batch.pairs.length * ANSWERS_INTO_GROUP_PER_PAIR;

  for (let isBusy = true; isBusy && answersLeft > 0;) {
    isBusy = false;
    for (const person of labelers) {
      yield { type: 'ServeNext', person: person.id, lease: randomUUID() };
      if (person.held) {
        const { task, attempt } = person.held;
        const keys = () => keysOf(task.pair.record, task.record);
        const answer = JSON.parse(answerText(random, task.page.kind, keys));
        yield { type: 'SubmitAnswer', person: person.id, lease: attempt.lease, answer };
        answersLeft -= Number(task.page.group === group);
        isBusy = true;
      }
    }
  }
}

await withStores(placeFrom(process.env), async ({ events }) => {
  const writer = new Writer(events, await new Replay().catchUp(events));
  let storing = [];
  let decided = [];

  for (const command of commands(writer.state)) {
    decided.push(writer.submit(command, { actor: command.person }, () => null));
    // One group is stored while the next is decided.
    if (decided.length === COMMANDS_PER_APPEND) {
      await Promise.all(storing);
      await nextTurn();
      [storing, decided] = [decided, []];
    }
  }
  await Promise.all([...storing, ...decided]);
});
