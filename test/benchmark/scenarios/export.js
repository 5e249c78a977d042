import { largeWorkspace } from '../support/large-workspace.js';
import { pagesOfLines } from '../support/lines.js';
import { timed } from '../support/measures.js';
import { count, row } from '../support/rows.js';

async function serializingMs(file) {
  let totalMs = 0;
  for await (const lines of pagesOfLines(file)) {
    const records = lines.map((line) => JSON.parse(line));
    const serialize = () =>
      void Buffer.from(records.map((each) => JSON.stringify(each)).join('\n'));
    totalMs += (await timed(serialize)).ms;
  }
  return totalMs;
}

export async function exporting(bench) {
  const workspace = await largeWorkspace(bench);
  const exported = await workspace.export();
  const report = await workspace.report();
  const baseline = await serializingMs(exported.file);

  return Object.entries({ Export: exported, Report: report }).map(([work, { ms }]) =>
    row(`${work} of ${count(workspace.pairs)} pairs`, {
      measured: ms,
      baseline,
      unit: 'ms',
      against: 'serializing the export',
      atMost: 5,
    }),
  );
}
