import { hash } from 'node:crypto';
import { auditHistory, auditInWords } from '#libs/audit';
import { randomScenario, simulate } from '../simulation/index.js';
import { parseLines } from '../support/files.js';
import { exportOf, historyOf, resealed, SMALL_SCENARIO, toLines } from './support.js';

const SCENARIO = { ...SMALL_SCENARIO, disagreement: 0.2 };
const world = simulate(SCENARIO);
const [batch] = world.samples.keys();
const history = await historyOf(world);
const last = world.events.at(-1);
const created = world.events.find(({ type }) => type === 'BatchCreated');

const audit = (text: string | Buffer, options = {}) => auditHistory([Buffer.from(text)], options);
const nth = (lines, type: string, position = 3) =>
  lines.filter((line) => line.type === type)[position];

/** Audits the history after a change, which gives the revision that it touched. */
async function auditChanged(change, { reseal = false, ...options } = {}) {
  const lines = parseLines(history);
  const revision = change(lines);
  return { revision, report: await audit(toLines(reseal ? resealed(lines) : lines), options) };
}

describe('a sound history', () => {
  test('is verified, with every sample and routing decision made again', async () => {
    const served = world.events.filter(({ type }) => type === 'TaskServed');

    expect(await audit(history)).toMatchObject({
      verified: true,
      revision: last.revision,
      head: last.hash,
      samples_redrawn: 1,
      routing: { repeated: served.length, not_repeatable: 0 },
    });
  });

  test('holds no text of a conversation or a conclusion', () => {
    expect(history).not.toMatch(/did thing/);
    expect(parseLines(history).at(-1)).toEqual({ head: last.hash, revision: last.revision });
  });

  test('of an eventful world verifies, and so does each export along the way', async () => {
    for (let seed = 0; seed < 25; seed += 1) {
      const eventful = simulate({ ...randomScenario(seed), mishapRate: 0.2 });
      const [first] = eventful.state.batches.keys();
      const revision = Math.floor(eventful.events.length * 0.8);
      const exported = exportOf(eventful, first, revision, seed % 3 ? null : 'non_holdout');

      const { findings } = await audit(await historyOf(eventful), { export: exported });
      expect({ seed, findings }).toEqual({ seed, findings: [] });
    }
  });

  test.each([
    ['CRLF and blank lines', Buffer.from(history.replaceAll('\n', '\r\n\r\n'))],
    ['UTF-16', Buffer.from(`\ufeff${history}`, 'utf16le')],
    ['pretty-printed', Buffer.from(JSON.stringify(parseLines(history), null, 2))],
  ])('verifies when saved as %s', async (_form, bytes) => {
    expect(await audit(bytes)).toMatchObject({ verified: true, head: last.hash });
  });

  test('says which decisions another version of the router made', async () => {
    const change = (lines) => (nth(lines, 'TaskServed').data.router = 0);
    const { report } = await auditChanged(change, { reseal: true });

    expect(report).toMatchObject({ verified: true, routing: { not_repeatable: 1 } });
    expect(auditInWords(report)).toMatch(/1 routing decision of another version/);
  });
});

function onAnswer(change: (lines, at: number) => unknown) {
  return (lines) => {
    const event = nth(lines, 'AnswerSubmitted');
    change(lines, lines.indexOf(event));
    return event.revision;
  };
}

function onBulk(stream: string, change: (lines, at: number) => unknown) {
  return (lines) => {
    change(lines, lines.findIndex((line) => line.stream?.startsWith(stream)) + 2);
    return created.revision;
  };
}

describe('tampering', () => {
  test.each([
    ['a changed answer', onAnswer((lines, at) => (lines[at].data.answer.more = 1))],
    ['a changed time', onAnswer((lines, at) => (lines[at].at = '2020-01-01T00:00:00.000Z'))],
    ['an added field', onAnswer((lines, at) => (lines[at].note = 'fine'))],
    ['a lost field', onAnswer((lines, at) => delete lines[at].data)],
    ['a dropped event', onAnswer((lines, at) => lines.splice(at, 1))],
    ['a reordered event', onAnswer((lines, at) => lines.splice(at, 2, lines[at + 1], lines[at]))],
    ['a cut-off file', onAnswer((lines, at) => lines.splice(at))],
    ['a dropped tail', onAnswer((lines, at) => lines.splice(at, lines.length - at - 1))],
    ['a dropped first event', (lines) => lines.shift().revision],
    ['a dropped last line', (lines) => lines.pop().revision + 1],
    ['another declared head', (lines) => Object.assign(lines.at(-1), { head: '0' }).revision],
    ['a line after the last', (lines) => lines.push(lines[0]) && last.revision + 1],
    ['a changed sample', onBulk('sample', (lines, at) => (lines[at].line.partition = 'other'))],
    ['a changed population', onBulk('population', (lines, at) => (lines[at].line.content = 'x'))],
    ['a shorter population', onBulk('population', (lines, at) => lines.splice(at, 1))],
    [
      'a stray list',
      onBulk('sample', (lines, at) => lines.splice(at, 0, { stream: 'x', line: 1 })),
    ],
  ])('%s is found at its revision', async (_what, change) => {
    const { revision, report } = await auditChanged(change);
    expect(report).toMatchObject({ verified: false, findings: [{ revision, rule: 'chain' }] });
  });

  test.each([
    ['in an answer', /"answer":\{"count"/, '"answer":{"count":99},"answer":{"count"'],
    ['spelt with an escape', /"answer":\{"count"/, '"answer":{"c\\u006funt":99,"count"'],
    ['in an envelope', /"actor":"person/, '"actor":"operator","actor":"person'],
    ['in a sample', /"partition":/, '"partition":"other","partition":'],
    ['in the last line', /"head":/, '"head":"0","head":'],
  ])('a repeated key %s is found', async (_where, sound, forged) => {
    const text = history.replace(sound, forged);
    const before = text.slice(0, text.indexOf(forged)).split('\n').slice(0, -1);
    const revision = before.filter((line) => line.startsWith('{"revision"')).length;

    expect((await audit(text)).findings).toEqual([
      { revision, rule: 'chain', message: expect.stringContaining('same key twice') },
    ]);
  });

  test('text that looks like JSON is no repeated key, wherever the file is split', async () => {
    const lines = parseLines(await historyOf(world, 3));
    nth(lines, 'PersonAdded', 0).data.name = '"a":1,"a":{é\\"}\\';
    const pieces = [...Buffer.from(toLines(resealed(lines)))].map((byte) => Buffer.of(byte));

    expect((await auditHistory(pieces)).findings).toEqual([]);
  });

  test('a change to any one byte, or a cut at it, is found', async () => {
    const small = Buffer.from(await historyOf(world, created.revision + 4));

    for (let at = 700; at < small.length - 2; at += 397) {
      const flipped = Buffer.from(small);
      flipped[at] ^= 1;

      expect((await audit(flipped)).verified).toBe(false);
      expect((await audit(small.subarray(0, at))).verified).toBe(false);
    }
  });

  test.each(['', 'name,age\nAna,3\n', '{"type":"conversation"}\n', '\0\0\0'])(
    'a file that is no history is an error, not a finding: %j',
    (text) => expect(audit(text)).rejects.toThrow(/not a Falinks history|not UTF-8/),
  );
});

describe('a chain that was rewritten whole', () => {
  const reword = (lines) => (nth(lines, 'AnswerSubmitted').at = '2020-01-01T00:00:00.000Z');

  test('is caught by a pinned head, and by an export', async () => {
    const pinned = await auditChanged(reword, { reseal: true, head: last.hash });
    const exported = await auditChanged(reword, { reseal: true, export: exportOf(world, batch) });

    expect(pinned.report.findings).toMatchObject([{ rule: 'pinned_head' }]);
    expect(exported.report.findings).toMatchObject([{ rule: 'export', revision: last.revision }]);
  });

  test('shows a lawful task that the router would not have chosen', async () => {
    const { revision, report } = await auditChanged(
      (lines) => {
        const served = nth(lines, 'TaskServed', 0);
        served.data.pair = world.samples
          .get(batch)
          .pairs.findLastIndex(({ criterion }) => criterion === 'decontextuality');
        served.data.page = 'decontextuality.interpret';
        lines.splice(lines.indexOf(served) + 1, Infinity, lines.at(-1));
        return served.revision;
      },
      { reseal: true },
    );
    expect(report.findings).toMatchObject([{ revision, rule: 'routing' }]);
  });

  test('shows a broken rule', async () => {
    const { revision, report } = await auditChanged(
      (lines) => {
        const served = lines.find(({ data }) => data?.exposes?.length > 0);
        served.data.exposes = [];
        return served.revision;
      },
      { reseal: true },
    );
    expect(report.findings[0]).toMatchObject({ revision, rule: 'exposure_recorded' });
  });

  test('shows a sample that its seed does not give', async () => {
    const { report } = await auditChanged(
      (lines) => {
        const sample = lines.filter(({ stream }) => stream === created.data.sample.stream);
        sample[0].line.seed += 1;
        const digest = hash('sha256', toLines(sample.map(({ line }) => line)));
        nth(lines, 'BatchCreated', 0).data.sample.digest = digest;
      },
      { reseal: true },
    );
    expect(report.findings).toMatchObject([{ revision: created.revision, rule: 'sample' }]);
  });

  test('shows an event that makes no sense, without crashing', async () => {
    const change = onAnswer((lines, at) => (lines[at].data = { batch }));
    const { revision, report } = await auditChanged(change, { reseal: true });
    expect(report.findings[0]).toMatchObject({ revision, rule: 'well_formed' });
  });
});

describe('follow-ups', () => {
  const tiebreak = world.events.find(({ type, data }) => type === 'TaskCreated' && data.tiebreak);
  const later = (type: string, data: object) => ({
    ...last,
    actor: 'operator',
    command: type,
    type,
    data,
  });
  const joins = later('PersonAdded', { person: 'new', name: 'New', role: 'auditor' });

  test.each([
    ['work goes on', [joins]],
    ['the batch is closed', [later('BatchClosed', { batch }), joins]],
  ])('a tie that was never routed is found when %s', async (_what, events) => {
    const lines = parseLines(await historyOf(world, tiebreak.revision - 1));
    lines.splice(-1, 0, ...events);

    expect((await audit(toLines(resealed(lines)))).findings[0]).toMatchObject({
      revision: tiebreak.revision - 1,
      rule: 'tiebreak',
    });
  });

  test('may be missing where `--at` or a crash cut a command', async () => {
    let restarts = 0;

    for (let seed = 0; seed < 8; seed += 1) {
      const crashing = simulate({ ...randomScenario(seed), batches: 1 }, [
        {
          command: (_command, each) =>
            (each.cutNextCommandAt = each.events.length % 3 ? null : 0.5),
        },
      ]);
      const followUps = crashing.events.filter(({ type }) => /TaskCreated|Completed/.test(type));
      const resumed = followUps.filter(({ actor }) => actor === 'system').slice(0, 2);
      restarts += resumed.length;

      for (const { revision } of [...resumed, ...followUps.slice(-2)]) {
        for (const cut of [revision - 1, revision, revision + 1]) {
          expect((await audit(await historyOf(crashing, cut))).findings).toEqual([]);
        }
      }
    }
    expect(restarts).toBeGreaterThan(0);
  });
});

describe('an export', () => {
  test.each([
    [
      'human',
      (given) => (given.labels[0].human = given.labels[0].human === 'pass' ? 'fail' : 'pass'),
    ],
    ['weight', (given) => (given.labels[0].weight *= 2)],
    ['population', (given) => (given.cells[0].population += 1)],
    ['present', (given) => given.labels.pop()],
    ['again', (given) => given.labels.push(given.labels[0])],
    ['rules', (given) => (given.rules.triviality_max_derivable = 1)],
    ['version 0', (given) => (given.rules.version = 0)],
    ['newer Falinks', (given) => (given.rules.version += 1)],
    ['text', (given) => (given.labels[0].conclusion = 'Something else.')],
  ])('that was changed is found: %s', async (word, change) => {
    const given = exportOf(world, batch);
    change(given);

    const { findings } = await audit(history, { export: given });
    expect(findings[0]).toMatchObject({ rule: 'export', message: expect.stringContaining(word) });
  });

  test('cannot be vouched for by an earlier history', async () => {
    const earlier = await historyOf(world, last.revision - 1);
    const { findings } = await audit(earlier, { export: exportOf(world, batch) });
    expect(findings).toMatchObject([{ rule: 'export', revision: last.revision }]);
  });

  test('is verified by a later history, which shows what has changed since', async () => {
    const later = simulate(SCENARIO);
    const given = exportOf(later, batch);
    later.run({ type: 'ChangeRules', changes: { atomicity_passing_counts: [99] } });

    const report = await audit(await historyOf(later), { export: given, head: given.head });
    const flipped = given.labels
      .filter(({ criterion, judge }) => criterion === 'atomicity' && judge === 'pass')
      .map(({ conclusion_id }) => `${conclusion_id} atomicity: judge`);

    expect(report).toMatchObject({ verified: true, pinned_revision: given.revision });
    expect(flipped).toHaveLength(2);
    expect(report.export.changes).toEqual(
      expect.arrayContaining(
        flipped.map((subject) => ({ subject, before: 'pass', after: 'fail' })),
      ),
    );
  });
});
