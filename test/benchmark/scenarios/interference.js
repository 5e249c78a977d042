import { setTimeout as sleep } from 'node:timers/promises';
import { datasetFile } from '../support/datasets.js';
import { largeWorkspace } from '../support/large-workspace.js';
import { label } from '../support/load.js';
import { row } from '../support/rows.js';
import { importedConclusions } from './import.js';

/** At full speed the labelers would finish the batch before a re-projection does. */
const PAUSE_MS = 50;

/** The service goes on projecting a dataset after it has acknowledged it. */
const AFTER_IMPORT_MS = 3000;

async function labelDuring(service, labelers, work) {
  let isOver = false;
  const [result] = await Promise.all([
    label(service, labelers, { pauseMs: PAUSE_MS, countsErrors: true, isOver: () => isOver }),
    work().finally(() => (isOver = true)),
  ]);
  if (result.ranOut) {
    throw new Error('The labelers ran out of tasks. Use a larger --scale.');
  }
  return result;
}

export async function interference(bench) {
  const workspace = await largeWorkspace(bench);
  const { labelers, batch } = workspace;
  const file = await datasetFile(bench, 'meanwhile', importedConclusions(bench));
  const service = await workspace.serviceAt(3);

  await label(service, labelers, { cycles: bench.scaled(2000, 50) });
  const cycles = bench.scaled(1500, 100);
  const usual = await label(service, labelers, { cycles, pauseMs: PAUSE_MS });

  const disturbances = {
    'an export': () => service.download(`${batch}/export?partial=true`),
    'a re-projection': () => service.post('/api/reprojections', { apply: true }),
    'an import': () => service.import(file).then(() => sleep(AFTER_IMPORT_MS)),
  };
  const rows = [];
  for (const [name, work] of Object.entries(disturbances)) {
    const { p99Ms, errors } = await labelDuring(service, labelers, work);
    const figures = { measured: p99Ms, baseline: usual.p99Ms, unit: 'ms', against: 'undisturbed' };
    rows.push(row(`Labeling during ${name}: p99`, { ...figures, atMost: 5, errors }));
  }
  return rows;
}
