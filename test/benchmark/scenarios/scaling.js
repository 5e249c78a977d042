import { largeWorkspace, tenthWorkspace } from '../support/large-workspace.js';
import { row } from '../support/rows.js';
import { importedConclusions, importIntoEmptyStore } from './import.js';

async function timesOf(workspace, conclusions) {
  const times = {
    'start-up': await workspace.startUp(),
    're-projection': await workspace.reprojection(),
    history: await workspace.history(),
    audit: await workspace.audit(),
    export: await workspace.export(),
    report: await workspace.report(),
  };
  await workspace.stop();
  return { ...times, import: await importIntoEmptyStore(workspace.bench, conclusions) };
}

export async function scaling(bench) {
  const conclusions = importedConclusions(bench);
  const large = await timesOf(await largeWorkspace(bench), conclusions);
  const tenth = await timesOf(await tenthWorkspace(bench), Math.round(conclusions / 10));

  return Object.keys(large).map((work) =>
    row(`Ten times the data: ${work}`, {
      measured: large[work].ms,
      baseline: tenth[work].ms,
      unit: 'ms',
      against: 'a tenth of it',
      atMost: 10,
    }),
  );
}
