import { mkdirSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { stringify as toCsv } from 'csv-stringify/sync';
import { stringify as toYaml } from 'yaml';
import { jsonLines } from '../support/files.js';
import { RUBRIC, workingFolder } from './support.js';

const { path, read, run, write } = workingFolder();

test('a rubric is labeled, calibrated, estimated and gated, until it changes', () => {
  const ids = Array.from({ length: 500 }, (_, index) => index);
  const isPolite = (index) => index % 5 < 3;
  const padded = (index) => String(index).padStart(4, '0');
  mkdirSync(path('rubrics'));
  write('rubrics/tone.yaml', toYaml(RUBRIC));
  write('rubrics/decision.yaml', 'ship: candidate\nrubric: tone.yaml\n');
  write(
    'items.jsonl',
    jsonLines(ids.map((id) => ({ run_id: padded(id), output: isPolite(id) ? 'Hello!' : 'What?' }))),
  );
  write(
    'judge.jsonl',
    jsonLines(ids.map((id) => ({ run_id: padded(id), label: isPolite(id) || id % 25 === 4 }))),
  );

  expect(run('rubric gate rubrics/tone.yaml')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('uncalibrated'),
  });

  expect(run('rubric label rubrics/tone.yaml items.jsonl sheet.csv').status).toBe(0);
  const rows = parse(read('sheet.csv'), { bom: true, columns: true });
  const simulated = rows.map((row) => ({ ...row, label: row.output === 'Hello!' ? 'Yes' : 'No' }));
  const filled = toCsv(simulated, { header: true, delimiter: ';' });
  write('sheet.csv', filled);

  expect(run('rubric label rubrics/tone.yaml items.jsonl sheet.csv').status).toBe(3);
  expect(read('sheet.csv')).toBe(filled);

  const calibration = JSON.parse(
    run('rubric calibrate rubrics/tone.yaml sheet.csv judge.jsonl --json').stdout,
  );
  expect(calibration).toMatchObject({ status: 'usable', n: 150, rater_kappa: 1, overlap: 30 });
  expect(JSON.parse(read('rubrics/tone.calibration.json'))).toEqual(calibration);
  expect(run('rubric gate rubrics/decision.yaml').status).toBe(0);

  const mean = JSON.parse(
    run('rubric estimate rubrics/tone.yaml sheet.csv judge.jsonl --json').stdout,
  );
  expect(mean.judge_mean).toBe(0.64);
  expect(mean.low).toBeLessThan(0.6);
  expect(mean.high).toBeGreaterThan(0.6);

  write('rubrics/tone.yaml', toYaml({ ...RUBRIC, criteria: ['says goodbye'] }));
  expect(run('rubric gate rubrics/decision.yaml')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('stale'),
  });
  expect(run('rubric calibrate rubrics/tone.yaml sheet.csv judge.jsonl').stderr).toContain(
    "not one of the judge's labels",
  );
});

test('a small, unusable calibration warns and exits 0', () => {
  write('small.yaml', toYaml(RUBRIC));
  write('small.csv', 'run_id,rater,label\na,ana,1\nb,ana,0\n');
  write(
    'small.jsonl',
    jsonLines([
      { run_id: 'a', label: 0 },
      { run_id: 'b', label: 1 },
    ]),
  );

  expect(run('rubric calibrate small.yaml small.csv small.jsonl')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('tone@1 is unusable'),
    stderr: expect.stringContaining('label at least 100'),
  });
});
