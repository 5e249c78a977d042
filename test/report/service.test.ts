import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { EXAMPLE_DATASET_PATH } from '#libs/dataset';
import { reportSchema } from '#libs/report';
import { falinks } from '../support/cli.js';
import { scratchFolder } from '../support/files.js';
import { startTestService } from '../support/service.js';

let service, folder, labeler, auditor, dataset, done, open;

const startBatch = async (seed) => {
  const plan = { dataset, seed, n: 5, responses: 1, criteria: ['atomicity'] };
  return (await service.operator.post('/api/batches', plan)).id;
};
const offline = (words) => falinks(words, { cwd: folder });
const online = (words) => service.falinks(words, { cwd: folder });

beforeAll(async () => {
  folder = scratchFolder();
  service = await startTestService();
  [labeler] = await service.addLabelers(2);
  auditor = await service.addPerson('Auditor', 'auditor');
  dataset = (await service.operator.post('/api/datasets/example')).id;

  // The labeler passes everything, so the judge is wrong on exactly its five failures.
  done = await startBatch(1);
  for (let next; (next = await labeler.post('/api/queue/next')).task;) {
    await labeler.post(`/api/leases/${next.task.lease}/answer`, { count: 1 });
  }
  open = await startBatch(2);

  for (const format of ['json', 'jsonl']) {
    const { text } = await auditor.send('GET', `/api/batches/${done}/export?format=${format}`);
    await writeFile(join(folder, `labels.${format}`), text);
  }
  const { labels } = await auditor.get(`/api/batches/${done}/export`);
  const judge = { atomicity: { propositions: ['One.'] } };
  const lines = labels.map(({ conclusion_id: id }) => JSON.stringify({ id, judge }));
  await writeFile(join(folder, 'run.jsonl'), lines.join('\n'));
});

afterAll(() => Promise.all([service.stop(), rm(folder, { recursive: true })]));

test('the route, a batch id and either kind of file give the same report', async () => {
  const report = reportSchema.parse(await auditor.get(`/api/batches/${done}/report`));
  const printed = await Promise.all([
    online(['report', done, '--json']),
    offline(['report', 'labels.json', 'labels.jsonl', '--json']),
  ]);

  expect(report.rates).toMatchObject([
    {
      partition: 'non_holdout',
      tier: null,
      false_pass: { rate: 0, n: 4 },
      false_fail: { rate: 1 },
    },
    { partition: 'holdout', false_pass: { rate: 0, n: 1 }, false_fail: { rate: 1, n: 1 } },
  ]);
  expect(report.disagreements).toHaveLength(4);
  expect(printed.map(({ stdout }) => JSON.parse(stdout))).toEqual([report, report]);
});

test('a report as of a revision holds only the labels given by then', async () => {
  const path = `/api/batches/${done}`;
  const { revision } = await auditor.get(`${path}/export`);
  const labelsIn = ({ rates }) =>
    rates.reduce((sum, { human_failure }) => sum + human_failure.n, 0);
  const latest = await auditor.get(`${path}/report`);

  // The last answer is the event before the batch's completion.
  const earlier = `${path}/report?at=${revision - 2}`;
  expect(await auditor.get(`${path}/report?at=${revision}`)).toEqual(latest);
  expect((await auditor.send('GET', earlier)).body.code).toBe('batch_unresolved');
  expect([latest, await auditor.get(`${earlier}&partial=true`)].map(labelsIn)).toEqual([10, 9]);
});

test('the route serves each format, and a page whose styles its policy allows', async () => {
  const [page, markdown, sheet] = await Promise.all(
    ['html', 'md', 'csv&partition=holdout'].map((format) =>
      auditor.send('GET', `/api/batches/${done}/report?format=${format}`),
    ),
  );

  expect(page.headers.get('content-type')).toBe('text/html; charset=utf-8');
  expect(page.headers.get('content-security-policy')).toContain("style-src 'unsafe-inline'");
  expect(page.text).toContain('<svg');
  expect(markdown.text).toMatch(/^# Can this judge be believed/);
  expect(sheet.text).toMatch(/^criterion,.*\natomicity,holdout,.*\n$/);
});

test('several batches, a partial batch and an earlier revision', async () => {
  const both = await auditor.get(`/api/report?batches=${done},${open}&partial=true`);
  const { revision } = await auditor.get(`/api/batches/${done}/export`);
  const earlier = await online(['report', done, '--at', `${revision - 2}`, '--partial', '--json']);

  expect(both).toMatchObject({ labeled: 10, complete: false, batches: [{}, {}] });
  expect(JSON.parse(earlier.stdout)).toMatchObject({ labeled: 9, omitted: 1 });
});

test('the routes refuse what they must', async () => {
  const responses = await Promise.all([
    auditor.send('GET', `/api/batches/${open}/report`),
    auditor.send('GET', `/api/batches/${done}/report?format=pdf`),
    auditor.send('GET', '/api/report'),
    auditor.send('GET', '/api/batches/none/report'),
    labeler.send('GET', `/api/batches/${done}/report`),
    labeler.send('POST', `/api/batches/${done}/compare`, '{}'),
    service.operator.send('POST', `/api/batches/${done}/compare`, '{"id":'),
  ]);
  expect(responses.map(({ status }) => status)).toEqual([409, 400, 400, 404, 403, 403, 400]);
});

test('a run is compared in one request, or in one command with no service', async () => {
  const compare = async (path) =>
    service.operator.post(`/api/batches/${done}/compare`, await readFile(path));
  const comparison = await compare(join(folder, 'run.jsonl'));
  const printed = await offline(['compare', 'run.jsonl', 'labels.json', '--json']);

  expect(comparison.results).toMatchObject([
    { fixed: 4, broken: 0, mcnemar_p: expect.closeTo(2 / 2 ** 4), second: { accuracy: 1 } },
    { fixed: 1, broken: 0 },
  ]);
  expect(comparison.fixed).toHaveLength(4);
  expect(JSON.parse(printed.stdout)).toEqual(comparison);
  expect((await compare(EXAMPLE_DATASET_PATH)).results).toMatchObject([
    { compared: 8, fixed: 0, broken: 0, winner: null },
    { compared: 2 },
  ]);
});

test('compare takes the latest batch, and says which', async () => {
  const { code, stderr } = await online(['compare', 'run.jsonl']);

  expect(code).toBe(3);
  expect(stderr).toContain(`Using the latest batch, ${open}.`);
  expect(stderr).toMatch(/partial/);
});

test('--out writes the format of its extension, and never over an input', async () => {
  const [written, refused] = await Promise.all([
    offline(['report', 'labels.json', '--out', 'report.md']),
    offline(['report', 'labels.json', '--out', './labels.json']),
  ]);

  expect(written.stdout).toMatch(/Failures that should pass +100%/);
  expect(await readFile(join(folder, 'report.md'), 'utf8')).toMatch(/^# Can this judge/);
  expect(refused).toMatchObject({ code: 3, stderr: expect.stringMatching(/would write over/) });
});
