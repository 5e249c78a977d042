import { largeWorkspace } from '../support/large-workspace.js';
import { count, row } from '../support/rows.js';

export async function replay(bench) {
  const workspace = await largeWorkspace(bench);
  const reading = await workspace.reading();
  const againstReading = (work, { ms }, atMost) =>
    row(`${work} ${count(reading.events)} events`, {
      measured: ms,
      baseline: reading.ms,
      unit: 'ms',
      against: 'reading and parsing them',
      atMost,
    });

  return [
    againstReading('Start-up on', await workspace.startUp(), 2),
    againstReading('Re-projection of', await workspace.reprojection(), 8),
    againstReading('Audit of', await workspace.audit(), 8),
  ];
}
