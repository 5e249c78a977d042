import { largeWorkspace } from '../support/large-workspace.js';
import { row } from '../support/rows.js';
import { importedConclusions, importIntoEmptyStore } from './import.js';

const MEGABYTE = 1e6;
const LIMIT_MEGABYTES = 1500;

export async function memory(bench) {
  const workspace = await largeWorkspace(bench);
  const streams = {
    import: await importIntoEmptyStore(bench, importedConclusions(bench)),
    export: await workspace.export(),
    history: await workspace.history(),
    backup: await workspace.backup(),
  };
  await workspace.report();
  await workspace.reprojection();
  await workspace.stop();

  const growthRows = Object.entries(streams).map(([work, { growthBytes, bytes }]) =>
    row(`Memory gained during ${work}`, {
      measured: growthBytes / MEGABYTE,
      baseline: bytes / MEGABYTE,
      unit: 'MB',
      against: "the file's size",
      atMost: 1,
    }),
  );
  const peakRow = row('Peak memory of the service', {
    measured: Math.max(...bench.servicePeaksBytes) / MEGABYTE,
    baseline: LIMIT_MEGABYTES,
    unit: 'MB',
    against: 'the limit',
    atMost: 1,
  });
  return [...growthRows, peakRow];
}
