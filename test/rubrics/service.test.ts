import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { itemSchema, makeSheet } from '#libs/rubrics';
import { falinks } from '../support/cli.js';
import { jsonLines } from '../support/files.js';
import { startTestService, TestService } from '../support/service.js';
import { RUBRIC, rubricWith, workingFolder } from './support.js';

const files = workingFolder();
let service;
let labelers;

async function json(...words) {
  const { code, stdout, stderr } = await service.falinks([...words, '--json']);
  expect({ code, stderr: code ? stderr : '' }).toEqual({ code: 0, stderr: '' });
  return JSON.parse(stdout);
}

const upload = (path, ...lines) => service.operator.send('POST', path, jsonLines(lines.flat()));

/** Has the labelers take turns until nobody gets a task, and gives the tasks. */
async function work(crew, labelOf) {
  const tasks = [];
  for (let before = -1; before < tasks.length;) {
    before = tasks.length;
    for (const labeler of crew) {
      const { task } = await labeler.post('/api/queue/next');
      if (task) {
        await labeler.post(`/api/leases/${task.lease}/answer`, { label: labelOf(task, labeler) });
        tasks.push(task);
      }
    }
  }
  return tasks;
}

beforeAll(async () => {
  service = await startTestService();
  labelers = [await service.addPerson('Ana'), await service.addPerson('Ben')];
}, 60_000);
afterAll(() => service.stop());

describe('a side-by-side rubric as a batch', () => {
  const RULES = { id: 'better', scale: 'nominal', levels: ['first', 'tie', 'second'] };
  const rubric = files.write('better.json', JSON.stringify({ ...RUBRIC, ...RULES }));
  // The good reply stands first in the runs whose number is a multiple of three.
  const truthOf = (number) => (number % 3 === 0 ? 'first' : 'second');
  const runs = Array.from({ length: 60 }, (_, number) => ({
    run_id: `secret-${number}`,
    input: `Question ${number}`,
    outputs: number % 3 === 0 ? ['good', 'bad'] : ['bad', 'good'],
    stratum: number < 45 ? 'secret-common' : 'secret-rare',
    variant: ['secret-a', 'secret-b'],
  }));
  const items = files.write('items.jsonl', jsonLines(runs));
  const judge = files.write(
    'judge.jsonl',
    jsonLines(runs.map(({ run_id }, number) => ({ run_id, label: truthOf(number) }))),
  );
  const honest = ({ outputs }) => (outputs[0] === 'good' ? 'first' : 'second');
  const pageOf = ({ input, outputs }) => [input, ...outputs].join(' ');
  let id;
  let tasks;

  beforeAll(async () => {
    const plan = ['--size', '20', '--overlap', '6', '--seed', '7'];
    ({ id } = await json('rubric', 'label', rubric, items, '--batch', ...plan));
  }, 60_000);

  test('an answer off the scale is refused', async () => {
    const { task } = await labelers[0].post('/api/queue/next');
    const path = `/api/leases/${task.lease}/answer`;
    const { status, body } = await labelers[0].send('POST', path, { label: 'third' });

    expect(status).toBe(400);
    expect(body.detail).toContain('["first","tie","second"]');
  });

  test("serves the sheet's rows, and only what the page allows", async () => {
    // Ben differs on the first run that he shares with Ana.
    const seenByAna = new Set();
    let hasDiffered = false;
    tasks = await work(labelers, (task, { name }) => {
      if (name === 'Ana') {
        seenByAna.add(task.input);
      } else if (seenByAna.has(task.input) && !hasDiffered) {
        hasDiffered = true;
        return 'tie';
      }
      return honest(task);
    });

    const plan = { size: 20, overlap: 6, seed: 7, raters: ['ana', 'ben'] };
    const { csv } = makeSheet(
      rubricWith(RULES),
      runs.map((run) => itemSchema.parse(run)),
      plan,
    );
    const rows = [...csv.matchAll(/(Question \d+),(\w+),(\w+)/g)].map((row) =>
      row.slice(1).join(' '),
    );
    expect(rows).toHaveLength(26);
    expect(tasks.map(pageOf).sort()).toEqual(rows.sort());

    expect(Object.keys(tasks[0]).sort().join(' ')).toBe(
      'batch criteria expires_at input kind lease levels outputs question',
    );
    expect(JSON.stringify(tasks)).not.toContain('secret');
  });

  test('a tied run counts in a calibration, and the order is undone', async () => {
    const batch = await service.operator.get(`/api/batches/${id}`);
    expect(batch).toMatchObject({ status: 'open', pairs: 20, resolved: 19, shortfall_count: 1 });
    expect(batch.cells.map(({ population, sampled }) => [population, sampled])).toEqual([
      [45, 15],
      [15, 5],
    ]);

    const calibration = await json('rubric', 'calibrate', rubric, 'better@1', judge);
    expect(calibration).toMatchObject({ kappa: 1, n: 20, overlap: 6, weighted: false });
    expect(calibration.rater_kappa).toBeLessThan(1);
  });

  test('a third labeler breaks the tie, and the export calibrates alike', async () => {
    expect(await work([await service.addPerson('Abe')], honest)).toHaveLength(1);
    const { text, body } = await service.operator.send('GET', `/api/batches/${id}/export`);

    expect(body.complete).toBe(true);
    expect(new Set(body.labels.map(({ swapped }) => swapped)).size).toBe(2);
    for (const { conclusion_id, fields, human, judge: verdict } of body.labels) {
      expect(fields.label.value).toBe(truthOf(Number(conclusion_id.split('-')[1])));
      expect([human, verdict]).toEqual([null, null]);
    }

    const exported = files.write('export.json', text);
    const calibration = await json('rubric', 'calibrate', rubric, exported, judge);
    expect(calibration).toMatchObject({ kappa: 1, n: 20, overlap: 6 });
    expect(calibration.rater_pairs.map(({ raters }) => raters)).toEqual([['ana', 'ben']]);

    const csv = await service.operator.get(`/api/batches/${id}/export?format=csv`);
    expect(csv).toMatch(/,(first|second),,/);
  });

  test('its labels serve another judge, but not another question', async () => {
    const calibrate = (changes) => {
      const path = files.write('changed.json', JSON.stringify({ ...RUBRIC, ...RULES, ...changes }));
      return service.falinks(['rubric', 'calibrate', path, files.path('export.json'), judge]);
    };

    expect((await calibrate({ version: 2, judge: { model: 'm-2', prompt: '' } })).code).toBe(0);
    expect(await calibrate({ question: 'Which is shorter?' })).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('Label a new batch'),
    });
  });

  test('a report is refused with advice, and its runs are no dataset', async () => {
    const { status, body } = await service.operator.send('GET', `/api/batches/${id}/report`);

    expect(status).toBe(400);
    expect(body.detail).toContain('falinks rubric calibrate');
    expect(await service.operator.get('/api/datasets')).toEqual([]);
  });
});

describe('stored judge labels', () => {
  const second = { ...RUBRIC, version: 2, judge: { ...RUBRIC.judge, model: 'judge-2026-06-01' } };
  const rubrics = [RUBRIC, second].map((each, at) =>
    files.write(`tone${at}.json`, JSON.stringify(each)),
  );
  const answers = (count, yesBelow) =>
    Array.from({ length: count }, (_, number) => ({
      run_id: `r${number}`,
      label: number < yesBelow ? 'yes' : 'no',
      rationale: 'It quotes confidential code.',
      tainted: number === 0,
    }));
  const first = files.write(
    'first.jsonl',
    jsonLines([...answers(100, 60), { run_id: 'x\0', label: '?' }]),
  );
  let digest;

  test('are stored once, with where they came from and no rationale', async () => {
    const stored = await json('rubric', 'score', rubrics[0], first);
    ({ digest } = stored);
    expect(stored).toMatchObject({ labels: 101, invalid: 1, added: true });

    const reordered = readFileSync(first, 'utf8').split('\n').reverse().join('\n');
    const again = await json('rubric', 'score', rubrics[0], files.write('again.jsonl', reordered));
    expect(again.added).toBe(false);

    const path = `/api/rubrics/labels?digest=${digest}&limit=100`;
    const page = await service.operator.get(path);
    expect(page.labels[0]).toEqual({
      rubric: 'tone@1',
      digest,
      model: 'judge-2026-01-15',
      status: 'uncalibrated',
      run_id: 'r0',
      label: 1,
      tainted: true,
      rationale_digest: createHash('sha256').update('It quotes confidential code.').digest('hex'),
      revision: page.at,
    });
    expect(
      await service.operator.get(`${path}&after=${encodeURIComponent(page.next)}`),
    ).toMatchObject({
      next: null,
      labels: [{ run_id: 'x\0', label: null, tainted: null, rationale_digest: null }],
    });
  });

  test.each([
    [{ run_id: 'a', label: 1, rationale: 'text' }, 'rationale'],
    [{ run_id: 'a', label: 2 }, 'must be null or in [0,1]'],
    [{ run_id: 'sound', label: 0 }, 'earlier line'],
  ])('%j refuses its whole upload', async (line, cause) => {
    const lines = [{ rubric: RUBRIC, status: 'usable' }, { run_id: 'sound', label: 1 }, line];
    const { status, text } = await upload('/api/rubrics/labels', lines);

    expect([status, text]).toEqual([400, expect.stringContaining(cause)]);
    const { labels } = await service.operator.get(`/api/rubrics/labels?digest=${digest}`);
    expect(labels).toHaveLength(101);
  });

  test('give the estimate that their file gives', async () => {
    const rows = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].map(
      (tens) => `r${tens * 10},ana,${Number(tens < 5)}`,
    );
    const sheet = files.write('sheet.csv', ['run_id,rater,label', ...rows].join('\n'));
    const fromStore = await json('rubric', 'estimate', rubrics[0], sheet);
    const fromFile = await json('rubric', 'estimate', rubrics[0], sheet, first);

    expect(fromStore).toMatchObject({ judge_mean: 0.6, judged: 100, method: 'ppi' });
    for (const figure of ['estimate', 'low', 'high']) {
      expect(fromStore[figure]).toBeCloseTo(fromFile[figure], 12);
    }
  });

  test('show drift on the runs that two versions share', async () => {
    const heading = { rubric: second, status: 'usable' };
    const labels = answers(200, 40).map(({ run_id, label }) => ({
      run_id,
      label: Number(label === 'yes'),
    }));
    await upload(
      '/api/rubrics/labels',
      heading,
      { run_id: 'r0', label: 0 },
      { run_id: 'r1', label: 1 },
    );
    // The later valid label for r0 wins, and the later invalid one for r1 does not.
    await upload('/api/rubrics/labels', heading, labels.with(1, { run_id: 'r1', label: null }));

    const [before, after] = await json('rubric', 'drift', 'tone');
    expect(before).toMatchObject({
      rubric: 'tone@1',
      judged: 100,
      invalid: 1,
      since_previous: null,
    });
    expect(after).toMatchObject({ rubric: 'tone@2', model: 'judge-2026-06-01', judge_mean: 0.2 });
    expect(after.since_previous).toEqual({
      shared: 100,
      changed: 20,
      // Agreement is 0.8, and 0.6 × 0.4 + 0.4 × 0.6 by chance.
      kappa: expect.closeTo((0.8 - 0.48) / (1 - 0.48), 12),
      mean_shift: expect.closeTo(-0.2, 12),
      moves: [{ from: 1, to: 0, runs: 20 }],
    });
  });

  test('are closed to labelers', async () => {
    for (const path of [`labels?digest=${digest}`, 'drift?rubric=tone']) {
      expect((await labelers[0].send('GET', `/api/rubrics/${path}`)).status).toBe(403);
    }
  });
});

describe('a workspace with both', () => {
  const views = async ({ operator }) => {
    const [{ id }] = await operator.get('/api/batches');
    const { labels } = await operator.get(`/api/batches/${id}/export`);
    return { id, labels, drift: await operator.get('/api/rubrics/drift?rubric=tone') };
  };

  test('passes its audit, with a history that holds no text of a run', async () => {
    const { id } = await views(service);
    const { text } = await service.operator.send('GET', `/api/batches/${id}/history`);
    const history = files.write('history.jsonl', text);

    expect(text).not.toMatch(/Question \d|confidential/);
    expect(await json('audit', history, '--export', files.path('export.json'))).toMatchObject({
      verified: true,
      samples_redrawn: 1,
      routing: { repeated: 27 },
    });
    expect(
      await service.operator.get(`/api/batches/${id}/timeline?type=JudgeLabelsStored`),
    ).toHaveLength(3);
  });

  test('is the same after a re-projection, and after a backup is restored', async () => {
    const before = await views(service);
    const rules = { agreement_threshold: 0 };
    const effects = await service.operator.post('/api/reprojections', { rules, apply: true });
    expect(effects).toMatchObject({ changed: [], judge_changed: [], weights_changed: [] });
    expect(await views(service)).toEqual(before);

    const [backup, folder] = [files.path('backup.jsonl'), files.path('restored')];
    expect((await service.falinks(['backup', backup])).code).toBe(0);
    expect(files.read('backup.jsonl')).not.toContain('confidential');
    expect((await falinks(['restore', backup, '--data', folder])).code).toBe(0);

    const restored = await new TestService(folder, {}).start();
    try {
      expect(await views(restored)).toEqual(before);
    } finally {
      await restored.stop();
    }
  }, 120_000);
});
