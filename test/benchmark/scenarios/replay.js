import { largeWorkspace } from '../support/large-workspace.js';
import { count, row } from '../support/rows.js';

export async function replay(bench) {
  const workspace = await largeWorkspace(bench);
  const reading = await workspace.reading();
  const againstReading = (work, { ms }, baseline, atMost) =>
    row(`${work} ${count(reading.events)} events`, {
      measured: ms,
      baseline,
      unit: 'ms',
      against: 'reading and parsing them',
      atMost,
    });

  // Only start-up has to open the store.
  return [
    againstReading('Start-up on', await workspace.startUp(), reading.ms, 2),
    againstReading('Re-projection of', await workspace.reprojection(), reading.onceOpenMs, 8),
    againstReading('Audit of', await workspace.audit(), reading.onceOpenMs, 8),
  ];
}
