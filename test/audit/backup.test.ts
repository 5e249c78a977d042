import { hash } from 'node:crypto';
import { checkNoUnfinishedRestore, restoreBackup, verifyBackup, writeBackup } from '#libs/backup';
import { Tokens } from '#libs/log';
import { simulate } from '../simulation/index.js';
import { parseLines, textOf } from '../support/files.js';
import { MemoryStore, storeOf, toLines } from './support.js';

// Large enough for the labeling stream to need several appends.
const SCENARIO = {
  seed: 3,
  conversations: 30,
  conclusions: 400,
  n: 30,
  responses: 2,
  labelers: 6,
  disagreement: 0.2,
};
const world = simulate(SCENARIO);
const source = await storeOf(world);
await new Tokens(source).issue('person-1', 'a token');
const backup = await textOf(writeBackup(source));
const verified = await verifyBackup([Buffer.from(backup)]);

async function restore(store, text = backup) {
  const bytes = [Buffer.from(text)];
  await restoreBackup(store, bytes, text === backup ? verified : await verifyBackup(bytes));
}

const emptyBackup = () => textOf(writeBackup(new MemoryStore()));

test('a restore gives back every record of every stream', async () => {
  const target = new MemoryStore();
  await restore(target);

  target.streams.delete('restore');
  expect(target.streams).toEqual(source.streams);
  expect(verified).toMatchObject({ head: world.events.at(-1).hash });
});

test('a workspace that is not empty is refused, and left as it was', async () => {
  const target = new MemoryStore();
  await new Tokens(target).issue('somebody', 'their token');

  await expect(restore(target)).rejects.toThrow(/not empty/);
  expect([...target.streams.keys()]).toEqual(['tokens']);
});

test('a restore that stops at any append shuts the workspace, and can be finished', async () => {
  const whole = new MemoryStore();
  whole.appendsLeft = 100;
  await restore(whole);

  for (let appends = 1; appends < 100 - whole.appendsLeft; appends += 1) {
    const target = new MemoryStore();
    target.appendsLeft = appends;
    await expect(restore(target)).rejects.toThrow(/power/);

    target.appendsLeft = Infinity;
    await expect(checkNoUnfinishedRestore(target)).rejects.toThrow(/has not finished/);
    await expect(textOf(writeBackup(target))).rejects.toThrow(/has not finished/);
    await expect(restore(target, await emptyBackup())).rejects.toThrow(/another backup/);

    await restore(target);
    expect((await textOf(writeBackup(target))) === backup).toBe(true);
  }
});

/** As somebody would who knows the format. */
function withDigestMended(lines) {
  const digest = hash('sha256', toLines(lines.slice(1, -1)));
  return [...lines.slice(0, -1), { digest }];
}

const rewrite = (stream: string, from: string, to: string) => (lines) => {
  const record = lines.find((line) => line.stream === stream && line.data.includes(from));
  record.data = record.data.replace(from, to);
  return lines;
};

test.each([
  ['a changed token', rewrite('tokens', 'person-1', 'person-2'), /do not match the digest/],
  ['a cut', (lines) => lines.slice(0, -1), /cut off/],
  ['a line after its end', (lines) => [...lines, lines[1]], /after its end/],
  ['a dropped event', (lines) => withDigestMended(lines.toSpliced(6, 1)), /Revision 5:/],
  [
    'a changed event',
    (lines) => withDigestMended(rewrite('labeling', 'Labeler 1', 'Other')(lines)),
    /Revision 1:/,
  ],
  [
    'a changed dataset',
    (lines) => withDigestMended(rewrite('dataset-1', 'Ana', 'Bo')(lines)),
    /dataset-1 does not match/,
  ],
  [
    'a missing dataset',
    (lines) => withDigestMended(lines.filter(({ stream }) => stream !== 'dataset-1')),
    /dataset-1 does not match/,
  ],
  ['a newer format', (lines) => lines.with(0, { ...lines[0], format: 2 }), /newer Falinks/],
  ['no opening line', (lines) => lines.slice(1), /not a Falinks backup/],
])('a backup with %s is refused', async (_what, change, message) => {
  const text = toLines(change(parseLines(backup)));
  await expect(verifyBackup([Buffer.from(text)])).rejects.toThrow(message);
});
